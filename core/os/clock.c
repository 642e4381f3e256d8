#include "os/clock.h"

#include <time.h>

static double read_clock(clockid_t clock) {
  struct timespec now = {0};
  clock_gettime(clock, &now);
  return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

double os_wall_seconds(void) { return read_clock(CLOCK_MONOTONIC); }

double os_thread_seconds(void) { return read_clock(CLOCK_THREAD_CPUTIME_ID); }

double os_process_seconds(void) { return read_clock(CLOCK_PROCESS_CPUTIME_ID); }
