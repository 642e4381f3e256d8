/* The limits of this process's control groups, of either version. A limit on any ancestor counts.
 * `root` is put before /proc and /sys, and is "" for the system's own. Any thread may ask. */
#pragma once

#include <stdint.h>

/* The processors' worth of time that is allowed, rounded up; UINT64_MAX if there is no limit. */
uint64_t cgroup_cores(const char *root);

/* The bytes of memory that are allowed; UINT64_MAX, or nearly, if there is no limit. */
uint64_t cgroup_memory(const char *root);
