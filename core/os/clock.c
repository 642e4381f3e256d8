#include "os/clock.h"

#include <time.h>

#ifdef __APPLE__
#include <libproc.h>
#include <mach/mach_time.h>
#endif

static double read_clock(clockid_t clock) {
  struct timespec now = {0};
  clock_gettime(clock, &now);
  return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

__attribute__((weak)) double os_wall_seconds(void) { return read_clock(CLOCK_MONOTONIC); }

double os_thread_seconds(void) { return read_clock(CLOCK_THREAD_CPUTIME_ID); }

double os_process_seconds(void) { return read_clock(CLOCK_PROCESS_CPUTIME_ID); }

double os_seconds_of(pid_t process) {
#ifdef __APPLE__
  struct proc_taskinfo task;
  mach_timebase_info_data_t tick;
  if (proc_pidinfo(process, PROC_PIDTASKINFO, 0, &task, sizeof task) != sizeof task) return 0;
  mach_timebase_info(&tick);
  return 1e-9 * (double)(task.pti_total_user + task.pti_total_system) * tick.numer / tick.denom;
#else
  clockid_t clock = 0;
  return clock_getcpuclockid(process, &clock) == 0 ? read_clock(clock) : 0;
#endif
}
