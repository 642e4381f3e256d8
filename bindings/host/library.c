/* Assembles the library: the C module and the compiled-in Lua, as entries of package.preload. */
#include "bindings/host/library.h"

#include <string.h>

#include "bindings/base/control.h"
#include "bindings/base/libraries.h"
#include "bindings/base/parts.h"
#include "bindings/host/scripts.h"

/* The '=' marks a chunk as golua's own, so that errors are blamed on the user's line instead. */
static void load_script(lua_State *L, const Script *script) {
  const char *name = lua_pushfstring(L, "=%s", script->path);
  if (luaL_loadbufferx(L, (const char *)script->text, script->length, name, "t") != LUA_OK)
    lua_error(L);
  push_library_globals(L);
  lua_setupvalue(L, -2, 1);
}

static int load_and_run(lua_State *L) {
  load_script(L, lua_touserdata(L, 1));
  lua_call(L, 0, 1);
  return 1;
}

/* The locale could change how a module's numbers are read, and the texts that it makes of them. */
static int run_script(lua_State *L) {
  lua_settop(L, 0);
  lua_pushcfunction(L, load_and_run);
  lua_pushvalue(L, lua_upvalueindex(1));
  return call_in_c_locale(L);
}

/* source(module) gives a module's text and path, or nothing. */
static int source(lua_State *L) {
  const char *module = check_text(L, 1);
  for (const Script *script = golua_scripts; script->module; script++) {
    if (strcmp(script->module, module) != 0) continue;
    lua_pushlstring(L, (const char *)script->text, script->length);
    lua_pushstring(L, script->path);
    return 2;
  }
  return 0;
}

#ifndef GOLUA_COMMIT
#define GOLUA_COMMIT "" /* The Makefile gives it. */
#endif

#define BIND_PART(name) bind_##name(L);

static int open_computing_core(lua_State *L) {
  lua_newtable(L);
  COMPUTING_PARTS(BIND_PART)
  lua_pushcfunction(L, source);
  lua_setfield(L, -2, "source");
  set_text(L, "version", GOLUA_VERSION);
  if (*GOLUA_COMMIT) set_text(L, "commit", GOLUA_COMMIT);
  return 1;
}

static int open_whole_core(lua_State *L) {
  open_computing_core(L);
  SYSTEM_PARTS(BIND_PART)
  return 1;
}

static int open_library(lua_State *L, lua_CFunction self, lua_CFunction open_core) {
  luaL_checkversion(L);
  control_install(L, self);
  push_library_globals(L);
  lua_pop(L, 1);
  luaL_getsubtable(L, LUA_REGISTRYINDEX, LUA_PRELOAD_TABLE);
  set_function(L, "golua.internal.core", open_core);
  for (const Script *script = golua_scripts; script->module; script++) {
    if (strstr(script->path, "golua/") != script->path || !strstr(script->path, ".lua")) continue;
    lua_pushlightuserdata(L, (void *)script);
    lua_pushcclosure(L, run_script, 1);
    lua_setfield(L, -2, script->module);
  }
  lua_pop(L, 1);
  return 0;
}

int golua_open(lua_State *L) { return open_library(L, golua_open, open_whole_core); }

int library_open_sandboxed(lua_State *L) {
  return open_library(L, library_open_sandboxed, open_computing_core);
}

int luaopen_golua(lua_State *L) {
  golua_open(L);
  luaL_getsubtable(L, LUA_REGISTRYINDEX, LUA_PRELOAD_TABLE);
  lua_getfield(L, -1, "golua");
  lua_call(L, 0, 1);
  return 1;
}
