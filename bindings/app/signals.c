#include "bindings/app/signals.h"

#include <signal.h>
#include <unistd.h>

#include "bindings/base/control.h"

enum { PATIENCE_SECONDS = 2, INTERRUPTED = 130, INSISTENT = 4 };

static lua_State *state;
static const Control *control;
static Interrupt *interrupt;
static volatile sig_atomic_t patient, unheeded;

static void interrupt_hook(lua_State *L, lua_Debug *event) {
  (void)event;
  lua_sethook(L, NULL, 0, 0);
  raise_interrupted(L);
}

static void on_signal(int number) {
  if (number == SIGTERM && !patient) {
    (void)signal(SIGTERM, SIG_DFL);
    (void)raise(SIGTERM);
  }
  /* Some code never reaches a hook: a finaliser, or a long call into C. */
  if (!state || (number != SIGALRM && ++unheeded >= INSISTENT)) _exit(INTERRUPTED);
  if (!atomic_exchange(&interrupt->requested, true) && patient) {
    alarm(PATIENCE_SECONDS);
    return;
  }
  atomic_store(&interrupt->cancelled, true);
  if (control->budget.limits.instructions > 0)
    return; /* a guarded call has a hook already, which will notice */
  /* NOLINTNEXTLINE(bugprone-signal-handler): Lua makes this one function safe in a handler. */
  lua_sethook(control->coroutine ? control->coroutine : state, interrupt_hook,
              LUA_MASKCALL | LUA_MASKRET | LUA_MASKCOUNT, 1);
}

void signals_attach(lua_State *L) {
  state = L;
  if (!L) return;
  control = control_of(L);
  interrupt = control->interrupt;
  struct sigaction action = {.sa_handler = on_signal};
  sigfillset(&action.sa_mask);
  sigaction(SIGINT, &action, NULL);
  sigaction(SIGTERM, &action, NULL);
  sigaction(SIGALRM, &action, NULL);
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
  unheeded = 0;
  atomic_store(&interrupt->cancelled, false);
  lua_pushboolean(L, atomic_exchange(&interrupt->requested, false));
  return 1;
}

void bind_signals(lua_State *L) {
  static const luaL_Reg functions[] = {
      {"patient", set_patient}, {"clear_interrupt", clear_interrupt}, {NULL, NULL}};
  luaL_setfuncs(L, functions, 0);
}
