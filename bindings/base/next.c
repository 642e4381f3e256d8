/* A `next` whose order is the same in every process. Lua's own depends on where strings lie in
 * memory. Each step looks at every key, so a large table keeps Lua's order. */
#include <string.h>

#include "bindings/base/check.h"
#include "bindings/base/parts.h"

enum { MOST_KEYS = 512 };
enum { TABLE = 1, KEY, BEST };

/* A list's indices come first, so that a list needs no search. */
static int rank_of(lua_State *L, int index) {
  if (lua_isinteger(L, index) && lua_tointeger(L, index) > 0) return LUA_TNONE;
  return lua_type(L, index);
}

static bool is_before(lua_State *L, int a, int b) {
  int rank = rank_of(L, a), other = rank_of(L, b);
  if (rank != other) return rank < other;
  if (rank == LUA_TNONE || rank == LUA_TNUMBER) return lua_compare(L, a, b, LUA_OPLT);
  if (rank == LUA_TBOOLEAN) return lua_toboolean(L, a) < lua_toboolean(L, b);
  if (rank != LUA_TSTRING) return (uintptr_t)lua_topointer(L, a) < (uintptr_t)lua_topointer(L, b);
  size_t length = lua_rawlen(L, a), other_length = lua_rawlen(L, b);
  int order =
      memcmp(lua_tostring(L, a), lua_tostring(L, b), length < other_length ? length : other_length);
  return order != 0 ? order < 0 : length < other_length;
}

/* Pushes BEST: the least key after KEY, or nil. */
static void search(lua_State *L) {
  bool first = lua_isnil(L, KEY);
  if (first || rank_of(L, KEY) == LUA_TNONE) {
    lua_Integer following = (lua_Integer)((lua_Unsigned)lua_tointeger(L, KEY) + 1);
    lua_pushinteger(L, following);
    if (following > 0 && lua_rawgeti(L, TABLE, following) != LUA_TNIL) return;
    lua_settop(L, KEY);
  }
  lua_pushnil(L);
  int key = BEST + 1;
  for (lua_pushnil(L); lua_next(L, TABLE); lua_pop(L, 1)) {
    if ((first || is_before(L, KEY, key)) && (lua_isnil(L, BEST) || is_before(L, key, BEST)))
      lua_copy(L, key, BEST);
  }
}

/* Notes the table in the upvalue, if it is large. */
static bool is_large(lua_State *L) {
  int count = 0;
  for (lua_pushnil(L); count <= MOST_KEYS && lua_next(L, TABLE); lua_pop(L, 1)) count++;
  lua_settop(L, KEY);
  if (count <= MOST_KEYS) return false;
  lua_pushvalue(L, TABLE);
  lua_pushboolean(L, true);
  lua_rawset(L, lua_upvalueindex(1));
  return true;
}

/* Its upvalue has the tables that have been found large. They stay so, since one may shrink while
 * it is being visited. */
static int ordered_next(lua_State *L) {
  luaL_checktype(L, TABLE, LUA_TTABLE);
  lua_settop(L, KEY);
  lua_pushvalue(L, TABLE);
  bool large = lua_rawget(L, lua_upvalueindex(1)) != LUA_TNIL;
  lua_pop(L, 1);
  if (!large && lua_isnil(L, KEY)) large = is_large(L);
  if (large) {
    if (lua_next(L, TABLE)) return 2;
    lua_pushnil(L);
    return 1;
  }
  search(L);
  lua_settop(L, BEST);
  if (lua_isnil(L, BEST)) return 1;
  lua_pushvalue(L, BEST);
  lua_rawget(L, TABLE);
  return 2;
}

void bind_next(lua_State *L) {
  lua_newtable(L);
  lua_createtable(L, 0, 1);
  set_text(L, "__mode", "k");
  lua_setmetatable(L, -2);
  lua_pushcclosure(L, ordered_next, 1);
  lua_setfield(L, -2, "next");
}
