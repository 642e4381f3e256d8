#include "os/process.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <spawn.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "os/clock.h"

enum { READ_END, WRITE_END };
enum { POLL_MILLISECONDS = 50, FAREWELL_MILLISECONDS = 100 };

static void close_end(int *end) {
  if (*end >= 0) close(*end);
  *end = -1;
}

/* Runs in a fork of a threaded process, so it may only make system calls. It must hold no other
 * descriptor, or it would keep locks and other children's pipes open. */
_Noreturn static void keep(int lifeline, long descriptors) {
  setpgid(0, 0);
  dup2(lifeline, STDIN_FILENO);
#ifdef SYS_close_range
  if (syscall(SYS_close_range, 1, ~0U, 0) == 0) descriptors = 0;
#endif
  for (int descriptor = 1; descriptor < descriptors; descriptor++) close(descriptor);
  /* It is told the child's number, and then reads nothing until the pipe closes. */
  pid_t child = 0;
  while (read(STDIN_FILENO, &child, sizeof child) > 0) continue;
  if (child > 0) kill(-child, SIGKILL); /* in case it has made a group of its own */
  kill(-getpid(), SIGKILL);
  _Exit(0);
}

static int start_keeper(Process *process) {
  int ends[2];
  if (pipe2(ends, O_CLOEXEC) != 0) return errno;
  long descriptors = sysconf(_SC_OPEN_MAX);
  sigset_t all, previous;
  sigfillset(&all);
  pthread_sigmask(SIG_BLOCK, &all, &previous);
  pid_t keeper = fork();
  if (keeper == 0) keep(ends[READ_END], descriptors);
  int failure = keeper < 0 ? errno : 0;
  pthread_sigmask(SIG_SETMASK, &previous, NULL);
  close(ends[READ_END]);
  process->lifeline = ends[WRITE_END];
  if (failure) return failure;
  process->keeper = keeper;
  setpgid(keeper, keeper); /* here too, so that the group exists before the child joins it */
  return 0;
}

static int spawn(Process *process, char *const arguments[], const int child_ends[3]) {
  posix_spawn_file_actions_t actions;
  posix_spawnattr_t attributes;
  int failure = posix_spawn_file_actions_init(&actions);
  if (failure) return failure;
  for (int stream = 0; stream < 3 && !failure; stream++)
    failure = posix_spawn_file_actions_adddup2(&actions, child_ends[stream], stream);
  if (!failure) failure = posix_spawnattr_init(&attributes);
  if (!failure) {
    sigset_t none, all;
    sigemptyset(&none);
    sigfillset(&all);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setsigdefault(&attributes, &all);
    posix_spawnattr_setpgroup(&attributes, process->keeper);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF |
                                              POSIX_SPAWN_SETPGROUP);
    failure =
        posix_spawnp(&process->child, arguments[0], &actions, &attributes, arguments, environ);
    posix_spawnattr_destroy(&attributes);
  }
  posix_spawn_file_actions_destroy(&actions);
  if (failure) process->child = 0;
  if (!failure && write(process->lifeline, &process->child, sizeof process->child) < 0)
    return errno;
  return failure;
}

int process_start(Process *process, char *const arguments[]) {
  *process = (Process){.input = -1, .output = -1, .errors = -1, .lifeline = -1};
  int *const own_ends[3] = {&process->input, &process->output, &process->errors};
  int child_ends[3] = {-1, -1, -1};
  int failure = start_keeper(process);
  for (int stream = 0; stream < 3 && !failure; stream++) {
    int ends[2], childs = stream == STDIN_FILENO ? READ_END : WRITE_END;
    failure = pipe2(ends, O_CLOEXEC) == 0 ? 0 : errno;
    if (failure) break;
    child_ends[stream] = ends[childs];
    *own_ends[stream] = ends[!childs];
    fcntl(ends[!childs], F_SETFL, O_NONBLOCK);
  }
  if (!failure) failure = spawn(process, arguments, child_ends);
  for (int stream = 0; stream < 3; stream++) close_end(&child_ends[stream]);
  return failure;
}

/* Standard error must be drained, or a talkative child would block on it. */
static bool hear_complaint(Process *process) {
  char text[PROCESS_COMPLAINT_BYTES + 4096];
  size_t length = strlen(process->complaint);
  memcpy(text, process->complaint, length);
  ssize_t got = read(process->errors, text + length, sizeof text - length);
  if (got == 0) close_end(&process->errors);
  if (got <= 0) return false;
  length += (size_t)got;
  size_t kept = length < PROCESS_COMPLAINT_BYTES ? length : PROCESS_COMPLAINT_BYTES - 1;
  memcpy(process->complaint, text + length - kept, kept);
  process->complaint[kept] = '\0';
  return true;
}

static int await(Process *process, int end, short event, Patience patience) {
  for (;;) {
    if (atomic_load(patience.cancelled)) return ECANCELED;
    if (!(os_wall_seconds() < patience.deadline)) return ETIMEDOUT;
    struct pollfd ends[2] = {{end, event, 0}, {process->errors, POLLIN, 0}};
    if (poll(ends, 2, POLL_MILLISECONDS) < 0 && errno != EINTR) return errno;
    if (ends[1].revents) hear_complaint(process);
    if (ends[0].revents) return 0;
  }
}

/* Writing to a dead child raises SIGPIPE, which must not reach a host that has not asked for it. */
static ssize_t write_quietly(int end, const char *bytes, size_t length) {
  sigset_t broken, previous;
  sigemptyset(&broken);
  sigaddset(&broken, SIGPIPE);
  pthread_sigmask(SIG_BLOCK, &broken, &previous);
  ssize_t written = write(end, bytes, length);
  int failure = errno;
  if (written < 0 && failure == EPIPE) sigtimedwait(&broken, NULL, &(struct timespec){0});
  pthread_sigmask(SIG_SETMASK, &previous, NULL);
  errno = failure;
  return written;
}

int process_write(Process *process, const char *bytes, size_t length, Patience patience) {
  while (length > 0) {
    int failure = await(process, process->input, POLLOUT, patience);
    if (failure) return failure;
    ssize_t written = write_quietly(process->input, bytes, length);
    if (written < 0 && errno != EAGAIN && errno != EINTR) return errno;
    bytes += written > 0 ? written : 0;
    length -= written > 0 ? (size_t)written : 0;
  }
  return 0;
}

int process_read_line(Process *process, const char **line, size_t *length, Patience patience) {
  for (;;) {
    *line = process->lines + process->taken;
    const char *end = memchr(*line, '\n', process->held - process->taken);
    if (end) {
      *length = (size_t)(end - *line);
      process->taken += *length + 1;
      return 0;
    }
    process->held -= process->taken;
    process->taken = 0;
    memmove(process->lines, *line, process->held);
    if (process->held == PROCESS_LINE_BYTES) return EMSGSIZE;

    int failure = await(process, process->output, POLLIN, patience);
    if (failure) return failure;
    ssize_t got =
        read(process->output, process->lines + process->held, PROCESS_LINE_BYTES - process->held);
    if (got == 0) return EPIPE;
    if (got < 0 && errno != EAGAIN && errno != EINTR) return errno;
    process->held += got > 0 ? (size_t)got : 0;
  }
}

double process_seconds(const Process *process) {
  clockid_t clock = 0;
  struct timespec used = {0};
  if (process->child > 0 && clock_getcpuclockid(process->child, &clock) == 0)
    clock_gettime(clock, &used);
  return (double)used.tv_sec + 1e-9 * (double)used.tv_nsec;
}

static void reap(pid_t *pid) {
  if (*pid > 0) kill(*pid, SIGKILL);
  while (*pid > 0 && waitpid(*pid, NULL, 0) < 0 && errno == EINTR) continue;
  *pid = 0;
}

void process_stop(Process *process) {
  if (process->keeper == 0 && process->lifeline < 0) return;
  close_end(&process->input);
  if (process->child > 0) poll(&(struct pollfd){process->output, 0, 0}, 1, FAREWELL_MILLISECONDS);
  if (process->keeper > 0) kill(-process->keeper, SIGKILL);
  if (process->child > 0) kill(-process->child, SIGKILL);
  reap(&process->child);
  reap(&process->keeper);
  for (int reads = 0; reads < 64 && hear_complaint(process); reads++) continue;
  close_end(&process->output);
  close_end(&process->errors);
  close_end(&process->lifeline);
}
