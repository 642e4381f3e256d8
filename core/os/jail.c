#include "os/jail.h"

#include <errno.h>

#if __has_include(<linux/seccomp.h>) && (defined __x86_64__ || defined __aarch64__)

#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <signal.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#ifdef __x86_64__
#define ARCHITECTURE AUDIT_ARCH_X86_64
#else
#define ARCHITECTURE AUDIT_ARCH_AARCH64
#endif

#define LOAD(field) BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, field))
#define REFUSE BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EPERM)
#define ALLOW(call)                                                                                \
  BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_##call, 0, 1),                                           \
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW)

/* clang-format off */
static const struct sock_filter FILTER[] = {
    /* Another architecture numbers its calls differently. */
    LOAD(arch), BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, ARCHITECTURE, 1, 0), REFUSE,
    LOAD(nr),
    ALLOW(read), ALLOW(write), ALLOW(exit_group),
    ALLOW(brk), ALLOW(mmap), ALLOW(munmap), ALLOW(mremap), ALLOW(mprotect), ALLOW(futex),
    ALLOW(clock_gettime), ALLOW(gettimeofday), ALLOW(getrandom), ALLOW(getpid),
    ALLOW(rt_sigprocmask), ALLOW(rt_sigpending), ALLOW(rt_sigreturn), ALLOW(sigaltstack),
    REFUSE};
/* clang-format on */

static void set_flag(int number, siginfo_t *signal, void *context) {
  (void)number, (void)context;
  if (signal->si_code == SI_QUEUE) atomic_store((atomic_bool *)signal->si_value.sival_ptr, true);
}

int jail_enter(void) {
  for (int stream = 0; stream < 3; stream++) close(stream);
  clearenv(); /* NOLINT(concurrency-mt-unsafe): a fork has one thread */
  struct sigaction action = {.sa_sigaction = set_flag, .sa_flags = SA_SIGINFO | SA_RESTART};
  struct sock_fprog program = {sizeof FILTER / sizeof *FILTER, (struct sock_filter *)FILTER};
  bool entered = sigaction(SIGUSR1, &action, NULL) == 0 &&
                 prctl(PR_SET_NO_NEW_PRIVS, 1L, 0L, 0L, 0L) == 0 &&
                 prctl(PR_SET_SECCOMP, (long)SECCOMP_MODE_FILTER, &program) == 0;
  return entered ? 0 : errno;
}

void jail_set_flag(pid_t fork, atomic_bool *flag) {
  sigqueue(fork, SIGUSR1, (union sigval){.sival_ptr = flag});
}

#else

int jail_enter(void) { return ENOSYS; }

void jail_set_flag(pid_t fork, atomic_bool *flag) { (void)fork, (void)flag; }

#endif
