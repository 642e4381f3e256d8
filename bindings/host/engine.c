/* golua_Engine: a Lua state behind an interface of strings. */
#include "bindings/host/engine.h"

#include <lualib.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "bindings/host/library.h"

static sigset_t broken_pipe(void) {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGPIPE);
  return signals;
}

/* Writing to a pipe that nobody reads then fails, where SIGPIPE would have ended the host. */
static HostThread take_thread(void) {
  sigset_t signals = broken_pipe(), before;
  pthread_sigmask(SIG_BLOCK, &signals, &before);
  return (HostThread){c_locale_enter(), sigismember(&before, SIGPIPE) == 1};
}

static void give_thread_back(HostThread host) {
  c_locale_leave(host.locale);
  if (host.pipe_was_blocked) return;
  sigset_t signals = broken_pipe(), pending;
  int taken = 0;
  if (sigpending(&pending) == 0 && sigismember(&pending, SIGPIPE) == 1) sigwait(&signals, &taken);
  pthread_sigmask(SIG_UNBLOCK, &signals, NULL);
}

void engine_enter(golua_Engine *engine) {
  if (engine->depth++ == 0) {
    atomic_store(&engine->interrupt.requested, false);
    atomic_store(&engine->interrupt.cancelled, false);
    engine->process = getpid();
  }
  engine->host = take_thread();
}

void engine_leave(golua_Engine *engine) {
  give_thread_back(engine->host);
  engine->depth--;
}

void engine_visit_host(lua_State *L, golua_Engine *engine) {
  if (atomic_load(&engine->interrupt.cancelled)) raise_interrupted(L);
  if (engine->depth == 0 || engine->process != getpid())
    luaL_error(L, "a function of the host's runs only in its process, so it cannot be isolated");
  give_thread_back(engine->host);
}

void engine_return_from_host(golua_Engine *engine) { engine->host = take_thread(); }

bool engine_failed(golua_Engine *engine) {
  engine->error = engine->failure.message;
  return false;
}

static int report_progress(lua_State *L) {
  golua_Engine *engine = lua_touserdata(L, lua_upvalueindex(1));
  const char *json = check_text(L, 1);
  if (!engine->progress || engine->depth == 0 || getpid() != engine->process) return 0;
  give_thread_back(engine->host);
  engine->progress(json, engine->progress_data);
  engine_return_from_host(engine);
  return 0;
}

/* A place that is never nil, so that filling it takes no memory. */
static int reserve_place(lua_State *L) {
  lua_pushboolean(L, false);
  return luaL_ref(L, LUA_REGISTRYINDEX);
}

/* Takes the engine, and whether it is a sandbox's. */
static int start(lua_State *L) {
  golua_Engine *engine = lua_touserdata(L, 1);
  bool sandboxed = lua_toboolean(L, 2);
  luaL_openlibs(L);
  (sandboxed ? library_open_sandboxed : golua_open)(L);
  control_of(L)->interrupt = &engine->interrupt;
  engine->result = reserve_place(L);
  engine->message = reserve_place(L);
  lua_getglobal(L, "require");
  lua_pushstring(L, sandboxed ? "golua.host.sandbox" : "golua.host");
  lua_call(L, 1, 1);
  lua_getfield(L, -1, "open");
  lua_pushvalue(L, 1);
  lua_pushcclosure(L, report_progress, 1);
  lua_call(L, 1, 1);
  engine->functions = luaL_ref(L, LUA_REGISTRYINDEX);
  return 0;
}

bool engine_open(golua_Engine *engine, bool sandboxed) {
  engine->L = luaL_newstate();
  if (!engine->L) return false;
  lua_pushcfunction(engine->L, start);
  lua_pushlightuserdata(engine->L, engine);
  lua_pushboolean(engine->L, sandboxed);
  return lua_pcall(engine->L, 2, 0, 0) == LUA_OK;
}

golua_Engine *golua_create(void) {
  golua_Engine *engine = malloc(sizeof *engine);
  if (!engine) return NULL;
  *engine = (golua_Engine){.error = ""};
  if (engine_open(engine, false)) return engine;
  golua_destroy(engine);
  return NULL;
}

bool engine_call(golua_Engine *engine, lua_CFunction body, void *data, int result) {
  lua_State *L = engine->L;
  if (!L) return engine_fail(engine, "a sandbox takes only golua_eval and golua_set_game");
  if (!lua_checkstack(L, LUA_MINSTACK)) return engine_fail(engine, "not enough memory");
  lua_pushcfunction(L, body);
  lua_rawgeti(L, LUA_REGISTRYINDEX, engine->functions);
  lua_pushlightuserdata(L, data);
  Limits in_force = control_of(L)->in_force;
  engine_enter(engine);
  /* Limits that are never reached still make Lua look out for cancelling, even in slow loops. */
  ErrorKind kind = control_call(L, 2, 1, (Limits){.instructions = LUA_MAXINTEGER, .seconds = 1e12});
  /* Cancelling stops Lua's own clearing up too, so a run would keep its limits and its lock. */
  if (engine->depth == 1 && atomic_exchange(&engine->interrupt.cancelled, false)) {
    control_of(L)->in_force = in_force;
    lua_gc(L, LUA_GCCOLLECT);
  }
  engine_leave(engine);
  if (kind != ERROR_NONE) {
    engine->failure.kind = kind;
    engine->error = lua_tostring(L, -1);
    result = engine->message;
  }
  if (result == LUA_NOREF)
    lua_pop(L, 1);
  else
    lua_rawseti(L, LUA_REGISTRYINDEX, result);
  return kind == ERROR_NONE;
}

typedef struct {
  const char *function, *bytes;
  size_t length;
  const char *answer;
} Question;

static int ask(lua_State *L) {
  Question *question = lua_touserdata(L, 2);
  lua_getfield(L, 1, question->function);
  lua_pushlstring(L, question->bytes, question->length);
  lua_call(L, 1, 1);
  question->answer = luaL_checkstring(L, -1);
  return 1;
}

const char *engine_ask(golua_Engine *engine, const char *function, const char *bytes,
                       size_t length) {
  if (engine->sandbox) return sandbox_ask(engine, function, bytes, length);
  Question question = {function, bytes, length, NULL};
  if (!engine_call(engine, ask, &question, engine->result)) return NULL;
  return question.answer;
}

const char *golua_eval(golua_Engine *engine, const char *code) {
  if (engine->depth > 0 || !code) {
    engine_fail(engine,
                code ? "the engine is already running some code" : "there is no code to run");
    return NULL;
  }
  const char *json = engine_ask(engine, "evaluate", code, strlen(code));
  if (json) engine->error = "";
  return json;
}

const char *golua_error(const golua_Engine *engine) { return engine->error; }

void golua_on_progress(golua_Engine *engine, golua_Progress *callback, void *data) {
  engine->progress = callback;
  engine->progress_data = data;
}

void golua_cancel(golua_Engine *engine) {
  atomic_store(&engine->interrupt.requested, true);
  atomic_store(&engine->interrupt.cancelled, true);
}

void golua_destroy(golua_Engine *engine) {
  if (!engine) return;
  if (engine->L) {
    HostThread host = take_thread(); /* Finalisers run Lua too. */
    lua_close(engine->L);
    give_thread_back(host);
  }
  sandbox_destroy(engine->sandbox);
  free(engine);
}
