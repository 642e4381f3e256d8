/* Noticing that users' code has changed anything that some value leads to: a table's contents or
 * metatable, a function's upvalues, or a userdata's bytes. */
#include <fcntl.h>
#include <stdio.h>
#include <string.h>

#include "bindings/base/check.h"
#include "bindings/base/libraries.h"
#include "bindings/base/parts.h"

enum { ROOTS = 1, SEEN, OBJECTS };

/* golua's own modules have chunks whose names begin with "=golua/". A function in C is a user's if
 * it has a state of its own, as a wrapped coroutine or an iterator has. */
static bool is_users_function(lua_State *L) {
  if (lua_iscfunction(L, -1)) {
    bool has_state = false;
    for (int n = 1; lua_getupvalue(L, -1, n); n++, lua_pop(L, 1))
      has_state |= lua_isthread(L, -1) ||
                   (lua_isuserdata(L, -1) && lua_touserdata(L, -1) != math_random_of(L));
    return has_state;
  }
  lua_Debug function;
  lua_pushvalue(L, -1);
  lua_getinfo(L, ">S", &function);
  return strncmp(function.source, "=golua/", strlen("=golua/")) != 0;
}

/* Pops a value, and lists it if it is an object that has not been seen. Strings are kept in SEEN
 * too, so that while that table lives no address can come to stand for another value. */
static void reach(lua_State *L, lua_Integer *count) {
  int type = lua_type(L, -1);
  bool has_address = type >= LUA_TSTRING;
  lua_pushvalue(L, -1);
  if (lua_rawget(L, SEEN) == LUA_TNIL && has_address) {
    lua_pop(L, 1);
    lua_pushvalue(L, -1);
    if (type != LUA_TSTRING && (type != LUA_TFUNCTION || is_users_function(L))) {
      lua_pushvalue(L, -1);
      lua_rawseti(L, OBJECTS, ++*count);
    }
    lua_pushboolean(L, true);
    lua_rawset(L, SEEN);
    lua_pushnil(L);
  }
  lua_pop(L, 2);
}

/* reachable(roots, seen) lists the objects that a list of roots leads to, without passing through a
 * key of `seen`. */
static int reachable(lua_State *L) {
  int roots = check_list(L, ROOTS, 0, INT_MAX);
  luaL_checktype(L, SEEN, LUA_TTABLE);
  lua_settop(L, SEEN);
  lua_newtable(L);
  lua_Integer count = 0;
  for (int i = 1; i <= roots; i++) {
    lua_rawgeti(L, ROOTS, i);
    reach(L, &count);
  }
  for (lua_Integer i = 1; i <= count; i++, lua_settop(L, OBJECTS)) {
    int type = lua_rawgeti(L, OBJECTS, i), object = lua_gettop(L);
    for (int n = 1; type == LUA_TFUNCTION && lua_getupvalue(L, object, n); n++) reach(L, &count);
    if (type != LUA_TTABLE) continue;
    if (lua_getmetatable(L, object)) reach(L, &count);
    for (lua_pushnil(L); lua_next(L, object);) {
      reach(L, &count);
      lua_pushvalue(L, -1);
      reach(L, &count);
    }
  }
  return 1;
}

static uint64_t mix(uint64_t sum, uint64_t word) {
  sum = (sum ^ word) * UINT64_C(0x9e3779b97f4a7c15);
  return sum ^ sum >> 32;
}

static uint64_t mix_value(lua_State *L, int index, uint64_t sum) {
  int type = lua_type(L, index);
  uint64_t word = 0;
  if (lua_isinteger(L, index)) {
    word = (uint64_t)lua_tointeger(L, index);
  } else if (type == LUA_TNUMBER) {
    double number = lua_tonumber(L, index);
    memcpy(&word, &number, sizeof word);
    word = ~word;
  } else {
    word = (uintptr_t)lua_topointer(L, index) + (uintptr_t)lua_toboolean(L, index);
  }
  return mix(sum + (uint64_t)type, word);
}

static uint64_t mix_bytes(const char *bytes, size_t length, uint64_t sum) {
  for (size_t at = 0; at < length; at += sizeof sum) {
    uint64_t word = 0;
    memcpy(&word, bytes + at, length - at < sizeof word ? length - at : sizeof word);
    sum = mix(sum, word);
  }
  return sum;
}

/* How far a file has been read counts, but a log may grow. */
static uint64_t mix_userdata(lua_State *L, int index, uint64_t sum) {
  const luaL_Stream *stream = luaL_testudata(L, index, LUA_FILEHANDLE);
  if (stream && stream->closef && (fcntl(fileno(stream->f), F_GETFL) & O_ACCMODE) != O_WRONLY)
    sum = mix(sum, (uint64_t)ftell(stream->f));
  return mix_bytes(lua_touserdata(L, index), lua_rawlen(L, index), sum);
}

/* imprint(objects) is a hash of their present contents. It is nil if one is a coroutine, which may
 * have changed in ways that nothing shows. */
static int imprint(lua_State *L) {
  int count = check_list(L, 1, 0, INT_MAX), object = 2;
  uint64_t sum = 0;
  for (int i = 1; i <= count; i++) {
    lua_settop(L, 1);
    int type = lua_rawgeti(L, 1, i);
    if (type == LUA_TTHREAD) return 0;
    if (type == LUA_TUSERDATA) sum = mix_userdata(L, object, sum);
    for (int n = 1; type == LUA_TFUNCTION && lua_getupvalue(L, object, n); n++, lua_pop(L, 1))
      sum = mix_value(L, -1, sum);
    if (type != LUA_TTABLE) continue;
    if (lua_getmetatable(L, object)) sum = mix_value(L, -1, sum);
    /* The entries are added up, since a table that has grown and shrunk has them in another order.
     */
    uint64_t entries = 0;
    for (lua_pushnil(L); lua_next(L, object); lua_pop(L, 1))
      entries += mix_value(L, -1, mix_value(L, -2, 0));
    sum = mix(sum + 1, entries);
  }
  lua_pushinteger(L, (lua_Integer)sum);
  return 1;
}

void bind_imprint(lua_State *L) {
  static const luaL_Reg functions[] = {
      {"reachable", reachable}, {"imprint", imprint}, {NULL, NULL}};
  luaL_setfuncs(L, functions, 0);
}
