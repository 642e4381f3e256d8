/* Ctrl-Z. A terminal stops only its own process group, and golua's children have others. They must
 * pause too, and the time must not count against any deadline.
 *
 * A signal belongs to a whole program, so in the library these do nothing. They and os_wall_seconds
 * are weak symbols, which the executable replaces. */
#pragma once

#include <sys/types.h>

/* Makes a process group pause with this process, until it is forgotten. Any thread may call them.
 */
void os_pause_with(pid_t group);
void os_pause_forget(pid_t group);

/* For a fork, which has none of its parent's children. */
void os_pause_forget_all(void);
