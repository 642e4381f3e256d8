/* A fork that gives up the system, for good.
 *
 * The kernel then lets it manage its memory, read the clocks, and use the descriptors that it has.
 * Every other system call fails: it can open nothing, signal nobody, and start no process or
 * thread. Only Linux, on x86-64 and 64-bit Arm, has such a jail. */
#pragma once

#include <stdatomic.h>
#include <sys/types.h>

/* Call it in a fork from process_fork, which also loses its standard streams and its variables.
 * Gives 0, or an errno value; ENOSYS if it was built without Linux's headers. */
int jail_enter(void);

/* From the parent: sets a flag in the fork's copy of this process's memory. */
void jail_set_flag(pid_t fork, atomic_bool *flag);
