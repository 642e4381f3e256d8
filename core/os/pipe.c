#include "os/pipe.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <time.h>
#include <unistd.h>

#ifdef __APPLE__

int os_pipe(int ends[2]) {
  if (pipe(ends) != 0) return -1;
  fcntl(ends[READ_END], F_SETFD, FD_CLOEXEC);
  fcntl(ends[WRITE_END], F_SETFD, FD_CLOEXEC);
  return fcntl(ends[WRITE_END], F_SETNOSIGPIPE, 1);
}

ssize_t os_write_pipe(int end, const void *bytes, size_t length) {
  return write(end, bytes, length);
}

#else

int os_pipe(int ends[2]) { return pipe2(ends, O_CLOEXEC); }

ssize_t os_write_pipe(int end, const void *bytes, size_t length) {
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
