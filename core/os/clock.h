/* Clocks, in seconds from an arbitrary origin. Any thread may read them. No result of a run may
 * depend on a clock. */
#pragma once

#include <sys/types.h>

/* Elapsed time, which never steps back. It may leave out pauses: see pause.h. */
double os_wall_seconds(void);

/* Processor time used by the calling thread. */
double os_thread_seconds(void);

/* Processor time used by all threads of this process. */
double os_process_seconds(void);

/* Processor time used by another process, without its descendants; 0 if the system cannot tell. */
double os_seconds_of(pid_t process);
