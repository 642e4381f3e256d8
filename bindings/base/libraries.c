#include "bindings/base/libraries.h"

#include <lauxlib.h>
#include <stdbool.h>
#include <string.h>

#include "bindings/base/parts.h"
#include "os/c_locale.h"

static const char GLOBALS_KEY = 0, RANDOM_KEY = 0;

static const char *const STANDARD[] = {
    "assert",       "collectgarbage", "error",    "getmetatable", "ipairs", "load",      "next",
    "pairs",        "pcall",          "rawequal", "rawget",       "rawlen", "rawset",    "select",
    "setmetatable", "tonumber",       "tostring", "type",         "xpcall", "coroutine", "debug",
    "io",           "math",           "os",       "string",       "table",  "utf8",      NULL};

/* Replaces the table on top of the stack with a shallow copy. */
static void copy_top(lua_State *L) {
  int table = lua_gettop(L), count = 0;
  for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1)) count++;
  lua_createtable(L, 0, count);
  for (lua_pushnil(L); lua_next(L, table);) {
    lua_pushvalue(L, -2);
    lua_insert(L, -2);
    lua_rawset(L, table + 1);
  }
  lua_replace(L, table);
}

static void keep_generator(lua_State *L, int globals) {
  bool found = lua_getfield(L, globals, "math") == LUA_TTABLE &&
               lua_getfield(L, -1, "random") == LUA_TFUNCTION && lua_getupvalue(L, -1, 1) &&
               lua_isuserdata(L, -1) && lua_rawlen(L, -1) == sizeof(MathRandom);
  if (!found) /* A host has its own math.random, which golua can seed but cannot put back. */
    *(MathRandom *)lua_newuserdatauv(L, sizeof(MathRandom), 0) = (MathRandom){0};
  lua_rawsetp(L, LUA_REGISTRYINDEX, &RANDOM_KEY);
  lua_settop(L, globals);
}

void push_library_globals(lua_State *L) {
  if (lua_rawgetp(L, LUA_REGISTRYINDEX, &GLOBALS_KEY) == LUA_TTABLE) return;
  lua_pop(L, 1);
  lua_newtable(L);
  int globals = lua_gettop(L);
  for (const char *const *name = STANDARD; *name; name++) {
    if (lua_getglobal(L, *name) == LUA_TTABLE) copy_top(L);
    lua_setfield(L, globals, *name);
  }
  keep_generator(L, globals);
  lua_createtable(L, 0, 1);
  lua_pushglobaltable(L);
  lua_setfield(L, -2, "__index");
  lua_setmetatable(L, globals);
  lua_pushvalue(L, globals);
  lua_rawsetp(L, LUA_REGISTRYINDEX, &GLOBALS_KEY);
}

MathRandom *math_random_of(lua_State *L) {
  lua_rawgetp(L, LUA_REGISTRYINDEX, &RANDOM_KEY);
  MathRandom *state = lua_touserdata(L, -1);
  lua_pop(L, 1);
  return state;
}

static int copy_table(lua_State *L) {
  luaL_checktype(L, 1, LUA_TTABLE);
  lua_settop(L, 1);
  copy_top(L);
  return 1;
}

/* math_random_state(state) returns the generator's state, and replaces it if one is given. */
static int math_random_state(lua_State *L) {
  MathRandom *state = math_random_of(L);
  size_t length = sizeof *state;
  const char *given = lua_isnoneornil(L, 1) ? NULL : luaL_checklstring(L, 1, &length);
  luaL_argcheck(L, length == sizeof *state, 1, "not a state of math.random");
  lua_pushlstring(L, (const char *)state, sizeof *state);
  if (given) memcpy(state, given, sizeof *state);
  return 1;
}

/* Its upvalues are the function and its observer. One of Lua's own runs in this same frame, so that
 * its errors name the caller's line. */
static int call_observed(lua_State *L) {
  int count = lua_gettop(L);
  luaL_checkstack(L, count + LUA_MINSTACK, NULL);
  lua_pushvalue(L, lua_upvalueindex(2));
  for (int i = 1; i <= count; i++) lua_pushvalue(L, i);
  lua_call(L, count, 0);
  lua_CFunction plain = lua_tocfunction(L, lua_upvalueindex(1));
  if (plain && !lua_getupvalue(L, lua_upvalueindex(1), 1)) return plain(L);
  lua_settop(L, count);
  lua_pushvalue(L, lua_upvalueindex(1));
  lua_insert(L, 1);
  lua_call(L, count, LUA_MULTRET);
  return lua_gettop(L);
}

static int observe(lua_State *L) {
  luaL_checktype(L, 1, LUA_TFUNCTION);
  luaL_checktype(L, 2, LUA_TFUNCTION);
  lua_settop(L, 2);
  lua_pushcclosure(L, call_observed, 2);
  return 1;
}

int call_in_c_locale(lua_State *L) {
  luaL_checkany(L, 1);
  locale_t previous = c_locale_enter();
  int status = lua_pcall(L, lua_gettop(L) - 1, LUA_MULTRET, 0);
  c_locale_leave(previous);
  return status == LUA_OK ? lua_gettop(L) : lua_error(L);
}

static int in_c_locale(lua_State *L) {
  lua_pushboolean(L, c_locale_entered());
  return 1;
}

void bind_libraries(lua_State *L) {
  static const luaL_Reg functions[] = {
      {"copy_table", copy_table},   {"math_random_state", math_random_state},
      {"observe", observe},         {"call_in_c_locale", call_in_c_locale},
      {"in_c_locale", in_c_locale}, {NULL, NULL}};
  luaL_setfuncs(L, functions, 0);
}
