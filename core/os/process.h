/* A child process, with pipes to it: another program, or a fork of this one. No shell is involved.
 *
 * The child runs in a process group of its own, together with a keeper. The keeper is a fork of
 * this process that only waits for this process to end, and then kills the group. So neither the
 * child nor its descendants outlive this process, however it dies, unless one of them detaches
 * itself on purpose.
 *
 * The caller owns the Process, and must end it with process_stop. One thread at a time may use it.
 * Functions that return int give 0 or an errno value. */
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

enum { PROCESS_LINE_BYTES = 65536, PROCESS_ERROR_TAIL_BYTES = 512 };

typedef struct {
  pid_t child, keeper;       /* 0 when there is none */
  int input, output, errors; /* this process's ends of the child's streams */
  int lifeline;              /* a pipe to the keeper, which kills the group when the pipe closes */
  pid_t owner;               /* the process that started it; a fork of that one cannot stop it */
  int signal;                /* once it is stopped: the signal that had ended it, or 0 */
  size_t taken, held;        /* how many bytes of `lines` have been returned, and how many read */
  char lines[PROCESS_LINE_BYTES];
  char error_tail[PROCESS_ERROR_TAIL_BYTES]; /* the last of the child's standard error */
} Process;

/* When to stop waiting. A call gives ETIMEDOUT once os_wall_seconds passes `deadline`, and
 * ECANCELED once any thread sets `*cancelled`. */
typedef struct {
  double deadline;
  const atomic_bool *cancelled;
} WaitLimit;

/* Starts the program arguments[0], which is looked for on PATH. process_stop may be called
 * afterwards whether or not this succeeds. */
int process_start(Process *process, char *const arguments[]);

/* Starts a fork of the calling thread, which calls `run` and then ends. The fork has no standard
 * input, and no descriptor of this process's but standard error, which is its standard output too.
 * The system lets it grow by `spare_bytes`, write no file larger than that, and leave no core. */
int process_fork(Process *process, size_t spare_bytes, void (*run)(void *context), void *context);

/* In place of `spare_bytes`, for a fork that keeps this process's files, limits and signal
 * handlers. In that fork, `process` reads from and writes to the parent. */
#define PROCESS_TRUSTED SIZE_MAX

/* In any other fork: exchange bytes with process_write and process_read. False if the parent has
 * gone.
 */
bool process_hear(void *bytes, size_t length);
bool process_tell(const void *bytes, size_t length);

/* Reads just so many bytes of the child's output; EPIPE if it ends first. */
int process_read(Process *process, void *bytes, size_t length, WaitLimit limit);

/* Writes all the bytes to the child's input; EPIPE if the child has gone. */
int process_write(Process *process, const char *bytes, size_t length, WaitLimit limit);

/* Reads the next line of the child's output, without its line feed. `*line` is valid until the next
 * call. Gives EPIPE at the end of the output, and EMSGSIZE for a line that does not fit. */
int process_read_line(Process *process, const char **line, size_t *length, WaitLimit limit);

/* Processor time used by the child, without its descendants; 0 if the system cannot tell. */
double process_seconds(const Process *process);

/* Closes the child's input, allows it a moment to end by itself, and then kills its group. */
void process_stop(Process *process);
