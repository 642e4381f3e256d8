#include "os/machine.h"

#include <sched.h>
#include <time.h>
#include <unistd.h>

int os_cores(void) {
#ifdef CPU_COUNT
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
#endif
  long online = sysconf(_SC_NPROCESSORS_ONLN);
  return online > 0 ? (int)online : 1;
}

uint64_t os_entropy(void) {
  uint64_t bits = 0;
  if (getentropy(&bits, sizeof bits) == 0) return bits;
  struct timespec now = {0};
  clock_gettime(CLOCK_REALTIME, &now);
  return ((uint64_t)now.tv_sec * 1000000000U + (uint64_t)now.tv_nsec) * 65537U + (uint64_t)getpid();
}
