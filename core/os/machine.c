#include "os/machine.h"

#include <limits.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

#include "os/cgroup.h"

#ifdef __APPLE__
#include <crt_externs.h>
#else
#include <sys/sysinfo.h>
#endif

static uint64_t least(uint64_t a, uint64_t b) { return a < b ? a : b; }

static int allowed_cores(void) {
#ifdef CPU_COUNT
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
#endif
  long online = sysconf(_SC_NPROCESSORS_ONLN);
  return online > 0 ? (int)online : 1;
}

int os_cores(void) { return (int)least((uint64_t)allowed_cores(), cgroup_cores("")); }

int os_cores_among(int on_machine, int on_same_cores) {
  uint64_t share =
      least((uint64_t)(allowed_cores() / on_same_cores), cgroup_cores("") / (uint64_t)on_machine);
  return share > 0 ? (int)share : 1;
}

Binding os_binding(void) {
  Binding binding = {.cores_unbound = allowed_cores()};
#ifdef CPU_COUNT
  cpu_set_t allowed, every;
  if (sched_getaffinity(0, sizeof allowed, &allowed) != 0) return binding;
  for (int core = 0; core < CPU_SETSIZE; core++)
    if (CPU_ISSET(core, &allowed)) binding.key = (int)((binding.key * 1031L + core + 1) % INT_MAX);
  /* The system cuts a request for every core down to those that the job has been given. */
  memset(&every, 0xff, sizeof every);
  if (sched_setaffinity(0, sizeof every, &every) != 0) return binding;
  binding.cores_unbound = os_cores();
  sched_setaffinity(0, sizeof allowed, &allowed);
#endif
  return binding;
}

static uint64_t machine_memory(void) {
#ifdef __APPLE__
  return (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE);
#else
  struct sysinfo machine;
  if (sysinfo(&machine) != 0) return UINT64_MAX;
  return ((uint64_t)machine.totalram + machine.totalswap) * machine.mem_unit;
#endif
}

uint64_t os_memory(void) {
  uint64_t bytes = machine_memory();
  struct rlimit limit;
  if (getrlimit(RLIMIT_AS, &limit) == 0) bytes = least(bytes, limit.rlim_cur);
  if (getrlimit(RLIMIT_DATA, &limit) == 0) bytes = least(bytes, limit.rlim_cur);
  return least(bytes, cgroup_memory(""));
}

size_t os_mapped_bytes(void) {
  FILE *file = fopen("/proc/self/statm", "re");
  if (!file) return 0;
  char text[128];
  size_t pages = fgets(text, sizeof text, file) ? strtoull(text, NULL, 10) : 0;
  (void)fclose(file);
  return pages * (size_t)sysconf(_SC_PAGESIZE);
}

uint64_t os_entropy(void) {
  uint64_t bits = 0;
  if (getentropy(&bits, sizeof bits) == 0) return bits;
  struct timespec now = {0};
  clock_gettime(CLOCK_REALTIME, &now);
  return ((uint64_t)now.tv_sec * 1000000000U + (uint64_t)now.tv_nsec) * 65537U + (uint64_t)getpid();
}

char **os_environment(void) {
#ifdef __APPLE__
  return *_NSGetEnviron();
#else
  return environ;
#endif
}
