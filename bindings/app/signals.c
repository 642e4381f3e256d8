/* Ctrl-C and its kin, for the executable. The library itself never touches a signal.
 *
 * An interrupt stops Lua at once with an error. While a run is in progress the handler is patient:
 * it first only asks, so that the run can finish its generation and save, and insists after two
 * seconds or a second interrupt.
 */
#include "bindings/app/app.h"

#include <signal.h>
#include <unistd.h>

#include "bindings/base/control.h"

enum { PATIENCE_SECONDS = 2, LAST_SECONDS = 5, INTERRUPTED = 130, INSISTENT = 4 };

static lua_State *state;
static const Control *control;
static Interrupt *interrupt;
static volatile sig_atomic_t patient, unheeded;
static volatile sig_atomic_t ending; /* whoever sent the signal will not send another */
/* It came from outside this process group, and so may have reached all of the group. */
static volatile sig_atomic_t widespread;

static void interrupt_hook(lua_State *L, lua_Debug *event) {
  (void)event;
  lua_sethook(L, NULL, 0, 0);
  raise_interrupted(L);
}

/* A terminal has no process. A sender that is already gone is a program that has just been waited
 * for, since the handler runs only when that wait returns. */
static bool is_from_outside(pid_t sender) {
  pid_t group = sender > 0 ? getpgid(sender) : 0;
  return group >= 0 && group != getpgrp();
}

static void on_signal(int number, siginfo_t *sent, void *context) {
  (void)context;
  if (number != SIGALRM && is_from_outside(sent->si_pid)) widespread = true;
  (void)signal(SIGPIPE, SIG_IGN); /* The rest of a pipeline has had the signal too. */
  /* A terminal that closes may send SIGHUP twice, which is no sign of impatience. */
  if (number == SIGHUP && ending) return;
  if (number == SIGTERM || number == SIGHUP) ending = true;
  /* Some code never reaches a hook: a finaliser, or a long call into C. */
  bool overdue = number == SIGALRM && ending && atomic_load(&interrupt->cancelled);
  if (!state || overdue || (number != SIGALRM && ++unheeded >= INSISTENT)) _exit(INTERRUPTED);
  if (!atomic_exchange(&interrupt->requested, true) && patient) {
    alarm(PATIENCE_SECONDS);
    return;
  }
  if (ending) alarm(LAST_SECONDS);
  atomic_store(&interrupt->cancelled, true);
  if (control->budget.limits.instructions > 0)
    return; /* a guarded call has a hook already, which will notice */
  /* NOLINTNEXTLINE(bugprone-signal-handler): Lua makes this one function safe in a handler. */
  lua_sethook(control->coroutine ? control->coroutine : state, interrupt_hook,
              LUA_MASKCALL | LUA_MASKRET | LUA_MASKCOUNT, 1);
}

static bool is_ignored(int number) {
  struct sigaction action;
  return sigaction(number, NULL, &action) == 0 && action.sa_handler == SIG_IGN;
}

void signals_attach(lua_State *L) {
  state = L;
  if (!L) return;
  control = control_of(L);
  interrupt = control->interrupt;
  struct sigaction action = {.sa_sigaction = on_signal, .sa_flags = SA_SIGINFO};
  sigfillset(&action.sa_mask);
  sigaction(SIGINT, &action, NULL);
  sigaction(SIGTERM, &action, NULL);
  sigaction(SIGALRM, &action, NULL);
  if (!is_ignored(SIGHUP)) sigaction(SIGHUP, &action, NULL); /* as under nohup */
  struct sigaction pausing = {.sa_handler = pause_on_signal, .sa_flags = SA_RESTART};
  if (!is_ignored(SIGTSTP)) sigaction(SIGTSTP, &pausing, NULL);
  /* A file that outgrows its limit is then an error to report, like a full disk. */
  (void)signal(SIGXFSZ, SIG_IGN);
}

static int set_patient(lua_State *L) {
  patient = lua_toboolean(L, 1);
  return 0;
}

/* Returns whether there had been an interrupt. */
static int clear_interrupt(lua_State *L) {
  alarm(0);
  if (lua_gethook(state) == interrupt_hook) lua_sethook(state, NULL, 0, 0);
  unheeded = widespread = 0;
  atomic_store(&interrupt->cancelled, false);
  lua_pushboolean(L, atomic_exchange(&interrupt->requested, false));
  return 1;
}

static int must_end(lua_State *L) {
  lua_pushboolean(L, ending);
  return 1;
}

static int hit_programs(lua_State *L) {
  lua_pushboolean(L, widespread);
  return 1;
}

void bind_signals(lua_State *L) {
  static const luaL_Reg functions[] = {{"patient", set_patient},
                                       {"clear_interrupt", clear_interrupt},
                                       {"must_end", must_end},
                                       {"hit_programs", hit_programs},
                                       {NULL, NULL}};
  luaL_setfuncs(L, functions, 0);
}
