#include "os/machine.h"

#include <limits.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/sysinfo.h>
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

int os_cores_among(int processes) {
  long part = sysconf(_SC_NPROCESSORS_ONLN) / processes;
  return part < 1 ? 1 : part < os_cores() ? (int)part : os_cores();
}

static uint64_t least(uint64_t a, uint64_t b) { return a < b ? a : b; }

/* The tightest limit on a control group or on one above it. `group` is cut short on the way. */
static uint64_t group_limit(const char *root, char *group, const char *name) {
  uint64_t limit = UINT64_MAX;
  for (char *end = group + strcspn(group, "\n"); end; end = strrchr(group, '/')) {
    char text[2 * PATH_MAX];
    *end = '\0';
    (void)snprintf(text, sizeof text, "%s%s/%s", root, group, name);
    FILE *file = fopen(text, "re");
    uint64_t bytes = file && fgets(text, sizeof text, file) ? strtoull(text, NULL, 10) : 0;
    if (file) (void)fclose(file);
    if (bytes > 0) limit = least(limit, bytes);
  }
  return limit;
}

uint64_t os_memory(void) {
  uint64_t bytes = UINT64_MAX;
  struct sysinfo machine;
  if (sysinfo(&machine) == 0)
    bytes = ((uint64_t)machine.totalram + machine.totalswap) * machine.mem_unit;
  struct rlimit limit;
  if (getrlimit(RLIMIT_AS, &limit) == 0) bytes = least(bytes, limit.rlim_cur);
  if (getrlimit(RLIMIT_DATA, &limit) == 0) bytes = least(bytes, limit.rlim_cur);

  FILE *groups = fopen("/proc/self/cgroup", "re");
  for (char line[PATH_MAX]; groups && fgets(line, sizeof line, groups);) {
    char *older = strstr(line, ":memory:");
    if (strncmp(line, "0::", 3) == 0)
      bytes = least(bytes, group_limit("/sys/fs/cgroup", line + 3, "memory.max"));
    else if (older)
      bytes = least(bytes, group_limit("/sys/fs/cgroup/memory", strchr(older + 1, ':') + 1,
                                       "memory.limit_in_bytes"));
  }
  if (groups) (void)fclose(groups);
  return bytes;
}

uint64_t os_entropy(void) {
  uint64_t bits = 0;
  if (getentropy(&bits, sizeof bits) == 0) return bits;
  struct timespec now = {0};
  clock_gettime(CLOCK_REALTIME, &now);
  return ((uint64_t)now.tv_sec * 1000000000U + (uint64_t)now.tv_nsec) * 65537U + (uint64_t)getpid();
}
