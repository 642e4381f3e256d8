/* Control groups, as files in a scratch folder. */
#include "os/cgroup.h"

#include <ftw.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "tests/core/testing.h"

static int make_root(void **state) {
  *state = strdup("/tmp/golua-cgroup-XXXXXX");
  return *state && mkdtemp(*state) ? 0 : -1;
}

static int remove_one(const char *path, const struct stat *status, int kind, struct FTW *place) {
  (void)status, (void)kind, (void)place;
  return remove(path);
}

static int remove_root(void **state) {
  int failed = nftw(*state, remove_one, 8, FTW_DEPTH | FTW_PHYS);
  free(*state);
  return failed;
}

static void put(const char *root, const char *name, const char *text) {
  char path[256];
  (void)snprintf(path, sizeof path, "%s/%s", root, name);
  for (char *slash = path + strlen(root); (slash = strchr(slash + 1, '/')); *slash = '/') {
    *slash = '\0';
    mkdir(path, 0700);
  }
  FILE *file = fopen(path, "w");
  if (!file) abort();
  assert_true(fputs(text, file) >= 0);
  assert_int_equal(fclose(file), 0);
}

static void version_2_takes_the_lowest_limit_of_any_ancestor(void **state) {
  const char *root = *state;
  assert_true(cgroup_cores(root) == UINT64_MAX && cgroup_memory(root) == UINT64_MAX);
  put(root, "proc/self/cgroup", "0::/jobs/job:7/step\n");
  put(root, "sys/fs/cgroup/jobs/job:7/step/cpu.max", "max 100000\n");
  put(root, "sys/fs/cgroup/jobs/job:7/step/memory.max", "max\n");
  assert_true(cgroup_cores(root) == UINT64_MAX && cgroup_memory(root) == UINT64_MAX);
  put(root, "sys/fs/cgroup/jobs/job:7/cpu.max", "250000 100000\n");
  put(root, "sys/fs/cgroup/jobs/cpu.max", "800000 100000\n");
  put(root, "sys/fs/cgroup/memory.max", "4096000\n");
  assert_int_equal(cgroup_cores(root), 3);
  assert_int_equal(cgroup_memory(root), 4096000);
}

static void version_1_has_a_hierarchy_for_each_list_of_controllers(void **state) {
  const char *root = *state;
  put(root, "proc/self/cgroup",
      "5:cpuset:/other\n4:cpu,cpuacct:/jobs/7\n3:hugetlb,memory:/jobs/7\n0::/\n");
  put(root, "sys/fs/cgroup/cpu,cpuacct/jobs/7/cpu.cfs_quota_us", "-1\n");
  put(root, "sys/fs/cgroup/cpu,cpuacct/jobs/7/cpu.cfs_period_us", "100000\n");
  put(root, "sys/fs/cgroup/cpu/other/cpu.cfs_quota_us", "1000\n");
  put(root, "sys/fs/cgroup/cpu/other/cpu.cfs_period_us", "1000\n");
  assert_true(cgroup_cores(root) == UINT64_MAX);
  put(root, "sys/fs/cgroup/cpu,cpuacct/jobs/cpu.cfs_quota_us", "100000\n");
  put(root, "sys/fs/cgroup/cpu,cpuacct/jobs/cpu.cfs_period_us", "50000\n");
  put(root, "sys/fs/cgroup/memory/jobs/7/memory.limit_in_bytes", "9223372036854771712\n");
  put(root, "sys/fs/cgroup/memory/jobs/memory.limit_in_bytes", "8192000\n");
  assert_int_equal(cgroup_cores(root), 2);
  assert_int_equal(cgroup_memory(root), 8192000);
}

static void a_container_sees_its_own_group_as_the_top(void **state) {
  const char *root = *state;
  put(root, "proc/self/cgroup", "2:cpuacct,cpu:/containers/abc\n");
  put(root, "sys/fs/cgroup/cpu/cpu.cfs_quota_us", "50000\n");
  put(root, "sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000\n");
  assert_int_equal(cgroup_cores(root), 1);
}

int main(void) {
#define IN_SCRATCH(test) cmocka_unit_test_setup_teardown(test, make_root, remove_root)
  const struct CMUnitTest tests[] = {
      IN_SCRATCH(version_2_takes_the_lowest_limit_of_any_ancestor),
      IN_SCRATCH(version_1_has_a_hierarchy_for_each_list_of_controllers),
      IN_SCRATCH(a_container_sees_its_own_group_as_the_top),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
