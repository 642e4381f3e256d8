/* golua_Engine: a Lua state behind an interface of strings. golua/host.lua is its Lua side. */
#include <lualib.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "bindings/app/golua.h"
#include "bindings/base/control.h"
#include "os/c_locale.h"

/* Between calls the state's stack has host.lua's function, and then the last result or error. */
enum { EVALUATE = 1 };

/* What an engine changes in the calling thread while it runs Lua. */
typedef struct {
  locale_t locale;
  bool pipe_was_blocked;
} HostThread;

static sigset_t broken_pipe(void) {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGPIPE);
  return signals;
}

/* Writing to a pipe that nobody reads then fails, where SIGPIPE would have ended the host. */
static HostThread enter_engine(void) {
  sigset_t signals = broken_pipe(), before;
  pthread_sigmask(SIG_BLOCK, &signals, &before);
  return (HostThread){c_locale_enter(), sigismember(&before, SIGPIPE) == 1};
}

static void leave_engine(HostThread host) {
  c_locale_leave(host.locale);
  if (host.pipe_was_blocked) return;
  sigset_t signals = broken_pipe(), pending;
  int taken = 0;
  if (sigpending(&pending) == 0 && sigismember(&pending, SIGPIPE) == 1) sigwait(&signals, &taken);
  pthread_sigmask(SIG_UNBLOCK, &signals, NULL);
}

struct golua_Engine {
  lua_State *L;
  Interrupt *interrupt;
  const char *error;
  bool busy;
  HostThread host; /* while it is busy */
  golua_Progress *callback;
  void *data;
  pid_t process; /* in which it last became busy; a fork must not call the host's code */
};

static int report_progress(lua_State *L) {
  golua_Engine *engine = lua_touserdata(L, lua_upvalueindex(1));
  const char *json = check_text(L, 1);
  if (!engine->callback || !engine->busy || getpid() != engine->process) return 0;
  locale_t own = uselocale(engine->host.locale);
  engine->callback(json, engine->data);
  uselocale(own);
  return 0;
}

/* Takes the engine, and returns the function that evaluates code. */
static int start(lua_State *L) {
  luaL_openlibs(L);
  golua_open(L);
  lua_getglobal(L, "require");
  lua_pushliteral(L, "golua.host");
  lua_call(L, 1, 1);
  lua_pushvalue(L, 1);
  lua_pushcclosure(L, report_progress, 1);
  lua_call(L, 1, 1);
  return 1;
}

golua_Engine *golua_create(void) {
  golua_Engine *engine = malloc(sizeof *engine);
  if (!engine) return NULL;
  *engine = (golua_Engine){.L = luaL_newstate(), .error = ""};
  if (engine->L) {
    lua_pushcfunction(engine->L, start);
    lua_pushlightuserdata(engine->L, engine);
    if (lua_pcall(engine->L, 1, 1, 0) == LUA_OK) {
      engine->interrupt = control_of(engine->L)->interrupt;
      return engine;
    }
  }
  golua_destroy(engine);
  return NULL;
}

/* Takes host.lua's function, and the code as a pointer, since making a string could fail. */
static int evaluate(lua_State *L) {
  lua_pushstring(L, lua_touserdata(L, 2));
  lua_replace(L, 2);
  lua_call(L, 1, 1);
  return 1;
}

const char *golua_eval(golua_Engine *engine, const char *code) {
  if (engine->busy || !code) {
    engine->error = code ? "the engine is already running some code" : "there is no code to run";
    return NULL;
  }
  lua_State *L = engine->L;
  atomic_store(&engine->interrupt->requested, false);
  atomic_store(&engine->interrupt->cancelled, false);
  lua_pushcfunction(L, evaluate);
  lua_pushvalue(L, EVALUATE);
  lua_pushlightuserdata(L, (void *)code);
  /* A limit that is never reached still makes Lua look out for cancelling. */
  Limits in_force = control_of(L)->in_force;
  engine->busy = true;
  engine->host = enter_engine();
  engine->process = getpid();
  ErrorKind kind = control_call(L, 2, 1, (Limits){.instructions = LUA_MAXINTEGER});
  engine->busy = false;
  /* Cancelling stops Lua's own clearing up too, so a run would keep its limits and its lock. */
  if (atomic_exchange(&engine->interrupt->cancelled, false)) {
    control_of(L)->in_force = in_force;
    lua_gc(L, LUA_GCCOLLECT);
  }
  leave_engine(engine->host);
  if (lua_gettop(L) > EVALUATE + 1) lua_replace(L, EVALUATE + 1); /* `code` may have been in it */
  engine->error = kind == ERROR_NONE ? "" : lua_tostring(L, -1);
  return kind == ERROR_NONE ? lua_tostring(L, -1) : NULL;
}

const char *golua_error(const golua_Engine *engine) { return engine->error; }

void golua_on_progress(golua_Engine *engine, golua_Progress *callback, void *data) {
  engine->callback = callback;
  engine->data = data;
}

void golua_cancel(golua_Engine *engine) {
  atomic_store(&engine->interrupt->requested, true);
  atomic_store(&engine->interrupt->cancelled, true);
}

void golua_destroy(golua_Engine *engine) {
  if (engine && engine->L) {
    HostThread host = enter_engine(); /* Finalisers run Lua too. */
    lua_close(engine->L);
    leave_engine(host);
  }
  free(engine);
}
