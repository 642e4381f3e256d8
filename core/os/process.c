#include "os/process.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <spawn.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __linux__
#include <sys/syscall.h>
#endif

#include "os/clock.h"
#include "os/machine.h"
#include "os/pause.h"

enum { READ_END, WRITE_END };
enum { HEAR = 3, TELL }; /* a fork's ends of its pipes */
enum { POLL_MILLISECONDS = 50, GRACE_MILLISECONDS = 100 };

/* No started program inherits these pipes. Writing to one whose reader is dead fails without a
 * SIGPIPE, which must not reach a host that has not asked for it. */
#ifdef __APPLE__

static int make_pipe(int ends[2]) {
  if (pipe(ends) != 0) return -1;
  fcntl(ends[READ_END], F_SETFD, FD_CLOEXEC);
  fcntl(ends[WRITE_END], F_SETFD, FD_CLOEXEC);
  return fcntl(ends[WRITE_END], F_SETNOSIGPIPE, 1);
}

static ssize_t write_pipe(int end, const void *bytes, size_t length) {
  return write(end, bytes, length);
}

#else

static int make_pipe(int ends[2]) { return pipe2(ends, O_CLOEXEC); }

static ssize_t write_pipe(int end, const void *bytes, size_t length) {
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

#endif

static void close_end(int *end) {
  if (*end >= 0) close(*end);
  *end = -1;
}

/* A number above every open descriptor. The limit on them may be a billion, so Linux is asked for
 * the size of this process's table. A keeper may call this. */
static long descriptor_bound(long limit) {
  char status[1024] = "";
  int file = open("/proc/self/status", O_RDONLY);
  const char *field =
      read(file, status, sizeof status - 1) > 0 ? strstr(status, "\nFDSize:") : NULL;
  close(file);
  return field ? strtol(field + strlen("\nFDSize:"), NULL, 10) : limit;
}

static void close_from(int first, long limit) {
#ifdef SYS_close_range
  if (syscall(SYS_close_range, first, ~0U, 0) == 0) return;
#endif
  for (long descriptor = descriptor_bound(limit) - 1; descriptor >= first; descriptor--)
    close((int)descriptor);
}

/* No handler of this process's may run in the fork, so it starts with every signal blocked. */
static pid_t fork_without_signals(int *failure) {
  sigset_t all, previous;
  sigfillset(&all);
  pthread_sigmask(SIG_BLOCK, &all, &previous);
  pid_t child = fork();
  *failure = child < 0 ? errno : 0;
  if (child == 0) os_pause_forget_all();
  if (child != 0) pthread_sigmask(SIG_SETMASK, &previous, NULL);
  return child;
}

/* The keeper. It runs in a fork of a threaded process, so it may only make system calls. It closes
 * every descriptor but the lifeline, or it would keep locks and other children's pipes open. */
_Noreturn static void run_keeper(int lifeline, long descriptors) {
  setpgid(0, 0);
  dup2(lifeline, STDIN_FILENO);
  close_from(1, descriptors);
  /* The parent sends the child's pid and nothing more, so the next read waits until the pipe
   * closes. */
  pid_t child = 0;
  while (read(STDIN_FILENO, &child, sizeof child) > 0) continue;
  if (child > 0) kill(-child, SIGKILL); /* in case the child has made a group of its own */
  kill(-getpid(), SIGKILL);
  _Exit(0);
}

static int start_keeper(Process *process) {
  int ends[2];
  if (make_pipe(ends) != 0) return errno;
  long descriptors = sysconf(_SC_OPEN_MAX);
  int failure = 0;
  pid_t keeper = fork_without_signals(&failure);
  if (keeper == 0) run_keeper(ends[READ_END], descriptors);
  close(ends[READ_END]);
  process->lifeline = ends[WRITE_END];
  if (failure) return failure;
  process->keeper = keeper;
  os_pause_with(keeper);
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
    failure = posix_spawnp(&process->child, arguments[0], &actions, &attributes, arguments,
                           os_environment());
    posix_spawnattr_destroy(&attributes);
  }
  posix_spawn_file_actions_destroy(&actions);
  if (failure) {
    process->child = 0;
    return failure;
  }
  return write(process->lifeline, &process->child, sizeof process->child) < 0 ? errno : 0;
}

/* Starts the keeper, and makes the pipes for so many of the standard streams. */
static int prepare(Process *process, int streams, int child_ends[3]) {
  *process = (Process){.input = -1, .output = -1, .errors = -1, .lifeline = -1, .owner = getpid()};
  int *const own_ends[3] = {&process->input, &process->output, &process->errors};
  int failure = start_keeper(process);
  for (int stream = 0; stream < streams && !failure; stream++) {
    int ends[2], child_end = stream == STDIN_FILENO ? READ_END : WRITE_END;
    if (make_pipe(ends) != 0) return errno;
    child_ends[stream] = ends[child_end];
    *own_ends[stream] = ends[!child_end];
    fcntl(ends[!child_end], F_SETFL, O_NONBLOCK);
  }
  return failure;
}

int process_start(Process *process, char *const arguments[]) {
  int child_ends[3] = {-1, -1, -1};
  int failure = prepare(process, 3, child_ends);
  if (!failure) failure = spawn(process, arguments, child_ends);
  for (int stream = 0; stream < 3; stream++) close_end(&child_ends[stream]);
  return failure;
}

static void lower_limit(int resource, rlim_t most) {
  struct rlimit limit;
  if (getrlimit(resource, &limit) == 0 && most < limit.rlim_cur)
    setrlimit(resource, &(struct rlimit){most, most});
}

/* Gives a fork its descriptors, its limits, and the usual effect of every signal. */
static void confine(const int ends[3], size_t spare_bytes, sigset_t *blocked) {
  int hear = fcntl(ends[0], F_DUPFD, TELL + 1), tell = fcntl(ends[1], F_DUPFD, TELL + 1);
  dup2(hear, HEAR);
  dup2(tell, TELL);
  fcntl(HEAR, F_SETFD, FD_CLOEXEC);
  fcntl(TELL, F_SETFD, FD_CLOEXEC);
  dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
  dup2(STDERR_FILENO, STDOUT_FILENO);
  close_from(TELL + 1, sysconf(_SC_OPEN_MAX));

  size_t mapped = os_mapped_bytes();
  if (mapped > 0) lower_limit(RLIMIT_AS, mapped + spare_bytes);
  lower_limit(RLIMIT_FSIZE, spare_bytes);
  lower_limit(RLIMIT_CORE, 0);

  for (int number = 1; number < NSIG; number++)
    if (number != SIGTSTP) (void)signal(number, SIG_DFL); /* a pause must stop its clock too */
  (void)signal(SIGXFSZ, SIG_IGN);                         /* the write fails instead */
  sigemptyset(blocked);
}

/* Turns the copy of a Process into the way back to the parent. */
static void face_parent(Process *process, const int ends[3]) {
  close_end(&process->lifeline);
  close_end(&process->input);
  close_end(&process->output);
  process->output = ends[STDIN_FILENO];
  process->input = ends[STDOUT_FILENO];
  process->child = process->owner;
}

int process_fork(Process *process, size_t spare_bytes, void (*run)(void *context), void *context) {
  int child_ends[3] = {-1, -1, -1};
  sigset_t blocked;
  pthread_sigmask(SIG_BLOCK, NULL, &blocked);
  (void)fflush(NULL); /* or both processes would write what is buffered */
  int failure = prepare(process, 2, child_ends);
  pid_t child = failure ? -1 : fork_without_signals(&failure);
  if (child == 0) {
    setpgid(0, process->keeper);
    if (spare_bytes == PROCESS_TRUSTED)
      face_parent(process, child_ends);
    else
      confine(child_ends, spare_bytes, &blocked);
    (void)signal(SIGTTOU, SIG_IGN); /* its group is not the terminal's, but it may print */
    pthread_sigmask(SIG_SETMASK, &blocked, NULL);
    run(context);
    if (spare_bytes == PROCESS_TRUSTED) (void)fflush(NULL);
    _Exit(0);
  }
  for (int stream = 0; stream < 2; stream++) close_end(&child_ends[stream]);
  if (failure) return failure;
  process->child = child;
  setpgid(child, process->keeper); /* here too, so that it joins before it can be killed */
  return write(process->lifeline, &child, sizeof child) < 0 ? errno : 0;
}

bool process_hear(void *bytes, size_t length) {
  for (char *next = bytes; length > 0;) {
    ssize_t got = read(HEAR, next, length);
    if (got <= 0) return false;
    next += got;
    length -= (size_t)got;
  }
  return true;
}

bool process_tell(const void *bytes, size_t length) {
  for (const char *next = bytes; length > 0;) {
    ssize_t written = write(TELL, next, length);
    if (written <= 0) return false;
    next += written;
    length -= (size_t)written;
  }
  return true;
}

/* Reads some of the child's standard error, and keeps the last of it. Returns whether there was
 * any. The pipe must be drained, or a child that writes much would block on it. */
static bool drain_errors(Process *process) {
  char text[PROCESS_ERROR_TAIL_BYTES + 4096];
  size_t length = strlen(process->error_tail);
  memcpy(text, process->error_tail, length);
  ssize_t got = read(process->errors, text + length, sizeof text - length);
  if (got == 0) close_end(&process->errors);
  if (got <= 0) return false;
  length += (size_t)got;
  size_t kept = length < PROCESS_ERROR_TAIL_BYTES ? length : PROCESS_ERROR_TAIL_BYTES - 1;
  memcpy(process->error_tail, text + length - kept, kept);
  process->error_tail[kept] = '\0';
  return true;
}

/* Waits until a pipe is ready for `event`, and drains standard error meanwhile. */
static int await(Process *process, int end, short event, WaitLimit limit) {
  for (;;) {
    if (atomic_load(limit.cancelled)) return ECANCELED;
    if (!(os_wall_seconds() < limit.deadline)) return ETIMEDOUT;
    struct pollfd ends[2] = {{end, event, 0}, {process->errors, POLLIN, 0}};
    if (poll(ends, 2, POLL_MILLISECONDS) < 0 && errno != EINTR) return errno;
    if (ends[1].revents) drain_errors(process);
    if (ends[0].revents) return 0;
  }
}

int process_write(Process *process, const char *bytes, size_t length, WaitLimit limit) {
  while (length > 0) {
    int failure = await(process, process->input, POLLOUT, limit);
    if (failure) return failure;
    ssize_t written = write_pipe(process->input, bytes, length);
    if (written < 0 && errno != EAGAIN && errno != EINTR) return errno;
    if (written > 0) {
      bytes += written;
      length -= (size_t)written;
    }
  }
  return 0;
}

/* Waits for output, and adds what has come to the `*held` bytes at `bytes`. */
static int read_some(Process *process, char *bytes, size_t *held, size_t room, WaitLimit limit) {
  int failure = await(process, process->output, POLLIN, limit);
  if (failure) return failure;
  ssize_t got = read(process->output, bytes + *held, room - *held);
  if (got < 0) return errno == EAGAIN || errno == EINTR ? 0 : errno;
  *held += (size_t)got;
  return got == 0 ? EPIPE : 0;
}

int process_read(Process *process, void *bytes, size_t length, WaitLimit limit) {
  int failure = 0;
  for (size_t held = 0; held < length && !failure;)
    failure = read_some(process, bytes, &held, length, limit);
  return failure;
}

int process_read_line(Process *process, const char **line, size_t *length, WaitLimit limit) {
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
    int failure = read_some(process, process->lines, &process->held, PROCESS_LINE_BYTES, limit);
    if (failure) return failure;
  }
}

double process_seconds(const Process *process) {
  return process->child > 0 ? os_seconds_of(process->child) : 0;
}

/* Returns the signal that ended it, or 0. */
static int reap(pid_t *pid) {
  int status = 0;
  if (*pid > 0) {
    kill(*pid, SIGKILL);
    while (waitpid(*pid, &status, 0) < 0 && errno == EINTR) continue;
  }
  *pid = 0;
  return WIFSIGNALED(status) ? WTERMSIG(status) : 0;
}

void process_stop(Process *process) {
  if (process->owner != getpid() || (process->keeper == 0 && process->lifeline < 0)) return;
  close_end(&process->input);
  if (process->child > 0) poll(&(struct pollfd){process->output, 0, 0}, 1, GRACE_MILLISECONDS);
  if (process->keeper > 0) {
    os_pause_forget(process->keeper);
    kill(-process->keeper, SIGKILL);
  }
  if (process->child > 0) kill(-process->child, SIGKILL);
  process->signal = reap(&process->child);
  reap(&process->keeper);
  for (int reads = 0; reads < 64; reads++)
    if (!drain_errors(process)) break;
  close_end(&process->output);
  close_end(&process->errors);
  close_end(&process->lifeline);
}
