/* golua_Engine: a Lua state behind an interface of strings. golua/host.lua is its Lua side. */
#include <lualib.h>
#include <stdlib.h>

#include "bindings/app/golua.h"
#include "bindings/base/control.h"

/* Between calls the state's stack has host.lua's function, and then the last result or error. */
enum { EVALUATE = 1 };

struct golua_Engine {
  lua_State *L;
  Interrupt *interrupt;
  const char *error;
  bool busy;
  golua_Progress *callback;
  void *data;
};

static int report_progress(lua_State *L) {
  const golua_Engine *engine = lua_touserdata(L, lua_upvalueindex(1));
  if (engine->callback) engine->callback(check_text(L, 1), engine->data);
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
  ErrorKind kind = control_call(L, 2, 1, (Limits){.instructions = LUA_MAXINTEGER});
  engine->busy = false;
  /* Cancelling stops Lua's own clearing up too, so a run would keep its limits and its lock. */
  if (atomic_exchange(&engine->interrupt->cancelled, false)) {
    control_of(L)->in_force = in_force;
    lua_gc(L, LUA_GCCOLLECT);
  }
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
  if (engine && engine->L) lua_close(engine->L);
  free(engine);
}
