/* A child process that is talked to over its standard input and output, with no shell between.
 *
 * It runs in a process group of its own, together with a keeper: a fork of this process that does
 * nothing but wait for it to end, and then kills the group. So neither the child nor its own
 * children outlive their parent, however that dies, unless one detaches itself on purpose.
 * Functions that return int give 0 or an errno.
 */
#pragma once

#include <stdatomic.h>
#include <stddef.h>
#include <sys/types.h>

enum { PROCESS_LINE_BYTES = 65536, PROCESS_COMPLAINT_BYTES = 512 };

typedef struct {
  pid_t child, keeper; /* 0 when there is none */
  int input, output, errors, lifeline;
  size_t taken, held; /* bytes of `lines` handed out, and read */
  char lines[PROCESS_LINE_BYTES];
  char complaint[PROCESS_COMPLAINT_BYTES]; /* the end of what it wrote to standard error */
} Process;

/* When to give up waiting: ETIMEDOUT after `deadline`, by os_wall_seconds, or ECANCELED. */
typedef struct {
  double deadline;
  const atomic_bool *cancelled;
} Patience;

/* Looks for arguments[0] on PATH. Whether or not it succeeds, the Process may then be stopped. */
int process_start(Process *process, char *const arguments[]);

/* EPIPE if the child has gone. */
int process_write(Process *process, const char *bytes, size_t length, Patience patience);

/* The next line, without its line feed, valid until the next call. EPIPE at the end of the output,
 * and EMSGSIZE for a line that does not fit. */
int process_read_line(Process *process, const char **line, size_t *length, Patience patience);

/* Processor time used by the child itself; 0 if that cannot be told. */
double process_seconds(const Process *process);

/* Closes the child's input, allows it a moment to end by itself, and then kills its group. */
void process_stop(Process *process);
