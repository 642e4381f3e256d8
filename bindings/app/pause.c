/* The executable's version of os/pause.h, which takes the place of the library's. */
#include "bindings/app/app.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdint.h>
#include <time.h>

#include "os/clock.h"
#include "os/pause.h"

/* Any more than these are not paused. */
enum { MOST_GROUPS = 4096 };

static atomic_int groups[MOST_GROUPS];

/* In nanoseconds. While the process goes on, it is the length of all its pauses. During one it is
 * minus the time at which the clock stands, since other threads wake before the handler does. */
static atomic_int_least64_t paused;

static void replace_group(pid_t old_group, pid_t new_group) {
  for (int i = 0; i < MOST_GROUPS; i++)
    if (atomic_compare_exchange_strong(&groups[i], &(int){old_group}, new_group)) return;
}

void os_pause_with(pid_t group) { replace_group(0, group); }

void os_pause_forget(pid_t group) { replace_group(group, 0); }

void os_pause_forget_all(void) {
  for (int i = 0; i < MOST_GROUPS; i++)
    if (atomic_load(&groups[i])) atomic_store(&groups[i], 0);
}

static void signal_groups(int number) {
  for (int i = 0; i < MOST_GROUPS; i++) {
    pid_t group = atomic_load(&groups[i]);
    if (group > 0) kill(-group, number);
  }
}

static int64_t nanoseconds(void) {
  struct timespec now = {0};
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

void pause_on_signal(int number) {
  (void)number;
  int error = errno;
  int64_t before = atomic_load(&paused), standing = nanoseconds() - before;
  if (before < 0 || !atomic_compare_exchange_strong(&paused, &before, -standing)) return;
  signal_groups(SIGTSTP);

  struct sigaction handler, usual = {.sa_handler = SIG_DFL};
  sigset_t stop;
  sigemptyset(&stop);
  sigaddset(&stop, SIGTSTP);
  sigaction(SIGTSTP, &usual, &handler);
  pthread_sigmask(SIG_UNBLOCK, &stop, NULL);
  (void)raise(SIGTSTP);
  sigaction(SIGTSTP, &handler, NULL);

  signal_groups(SIGCONT);
  atomic_store(&paused, nanoseconds() - standing);
  errno = error;
}

double os_wall_seconds(void) {
  for (;;) {
    int64_t pauses = atomic_load(&paused), now = nanoseconds();
    if (pauses == atomic_load(&paused)) return 1e-9 * (double)(pauses < 0 ? -pauses : now - pauses);
  }
}
