/* What the kernel allows a jailed fork. */
#include "os/jail.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "os/clock.h"
#include "os/process.h"
#include "tests/core/testing.h"

static bool refused(long result) { return result == -1 && errno == EPERM; }

static void try_the_system(void *path) {
  struct stat status;
  pid_t parent = getppid();
  bool held[] = {jail_enter() == 0,
                 refused(open(path, O_RDONLY)),
                 refused(stat(path, &status)),
                 refused(unlink(path)),
                 refused(execl(path, path, (char *)NULL)),
                 refused(syscall(SYS_clone, SIGCHLD, 0, 0, 0, 0)),
                 refused(socket(AF_UNIX, SOCK_STREAM, 0)),
                 refused(kill(parent, 0)),
                 refused(setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0})),
                 write(STDERR_FILENO, "", 0) == -1,
                 getenv("PATH") == NULL, /* NOLINT(concurrency-mt-unsafe) */
                 os_wall_seconds() > 0};
  process_tell(held, sizeof held);
}

static void a_jailed_fork_can_only_compute(void **state) {
  (void)state;
  char path[] = "/tmp/golua-jail-XXXXXX";
  close(mkstemp(path));
  static Process process;
  bool held[12];
  atomic_bool never = false;
  assert_int_equal(0, process_fork(&process, 1 << 26, try_the_system, path));
  WaitLimit limit = {os_wall_seconds() + 60, &never};
  assert_int_equal(0, process_read(&process, held, sizeof held, limit));
  process_stop(&process);
  assert_int_equal(0, unlink(path));
  for (size_t i = 0; i < sizeof held; i++) assert_int_equal(i, held[i] ? i : 99);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(a_jailed_fork_can_only_compute)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
