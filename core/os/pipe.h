/* Pipes to child processes. Any thread may call these. They fail as the system's calls do. */
#pragma once

#include <sys/types.h>

enum { READ_END, WRITE_END };

/* Makes a pipe that no started program inherits. */
int os_pipe(int ends[2]);

/* `write`, without the SIGPIPE that a dead reader causes. It must not reach a host that has not
 * asked for it. */
ssize_t os_write_pipe(int end, const void *bytes, size_t length);
