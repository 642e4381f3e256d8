#include "os/cgroup.h"

#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static uint64_t least(uint64_t a, uint64_t b) { return a < b ? a : b; }

static FILE *open_in(const char *folder, const char *name) {
  char path[PATH_MAX];
  return snprintf(path, sizeof path, "%s/%s", folder, name) < PATH_MAX ? fopen(path, "re") : NULL;
}

/* A file's first or second number, or 0 if it has none that is positive. "max" and -1 both mean
 * that there is no limit. */
static uint64_t read_number(const char *folder, const char *name, bool second) {
  FILE *file = open_in(folder, name);
  if (!file) return 0;
  char text[64], *rest = text;
  long long number = fgets(text, sizeof text, file) ? strtoll(text, &rest, 10) : 0;
  (void)fclose(file);
  if (second && number > 0) number = strtoll(rest, NULL, 10);
  return number > 0 ? (uint64_t)number : 0;
}

/* The limit that one group sets, or 0 for none. */
typedef uint64_t Limit(const char *folder, bool version_1);

static uint64_t cores_in(const char *folder, bool version_1) {
  uint64_t quota = read_number(folder, version_1 ? "cpu.cfs_quota_us" : "cpu.max", false);
  if (quota == 0) return 0;
  uint64_t period = read_number(folder, version_1 ? "cpu.cfs_period_us" : "cpu.max", !version_1);
  return period > 0 ? (quota + period - 1) / period : 0;
}

static uint64_t memory_in(const char *folder, bool version_1) {
  return read_number(folder, version_1 ? "memory.limit_in_bytes" : "memory.max", false);
}

/* The lowest limit from a group up to the top of its hierarchy, which is mounted under the name
 * `mount`. A container may see only that top, and so missing folders are passed over. */
static uint64_t lowest_above(const char *root, const char *mount, const char *group, Limit *limit) {
  char folder[PATH_MAX];
  int length = snprintf(folder, sizeof folder, "%s/sys/fs/cgroup/%s%s", root, mount, group);
  if (length >= PATH_MAX) return UINT64_MAX;
  uint64_t lowest = UINT64_MAX;
  char *below_top = folder + length - strlen(group);
  for (char *end = folder + length; end; end = strrchr(below_top, '/')) {
    *end = '\0';
    uint64_t own = limit(folder, mount[0] != '\0');
    if (own > 0) lowest = least(lowest, own);
  }
  return lowest;
}

static bool lists(const char *list, const char *name) {
  for (size_t length = 0; *list; list += length + (list[length] == ',')) {
    length = strcspn(list, ",");
    if (length == strlen(name) && strncmp(list, name, length) == 0) return true;
  }
  return false;
}

/* A line of /proc/self/cgroup is "NUMBER:CONTROLLERS:GROUP", with no controllers in version 2. In
 * version 1 a hierarchy is mounted under their list, such as cpu,cpuacct, or under each name. */
static uint64_t lowest_limit(const char *root, const char *controller, Limit *limit) {
  uint64_t lowest = UINT64_MAX;
  FILE *file = open_in(root, "proc/self/cgroup");
  if (!file) return lowest;
  for (char line[PATH_MAX]; fgets(line, sizeof line, file);) {
    line[strcspn(line, "\n")] = '\0';
    char *list = strchr(line, ':'), *group = list ? strchr(++list, ':') : NULL;
    if (!group) continue;
    *group++ = '\0';
    if (*list && !lists(list, controller)) continue;
    lowest = least(lowest, lowest_above(root, list, group, limit));
    if (strchr(list, ',')) lowest = least(lowest, lowest_above(root, controller, group, limit));
  }
  (void)fclose(file);
  return lowest;
}

uint64_t cgroup_cores(const char *root) { return lowest_limit(root, "cpu", cores_in); }

uint64_t cgroup_memory(const char *root) { return lowest_limit(root, "memory", memory_in); }
