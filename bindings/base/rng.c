#include "bindings/base/rng.h"

#include "base/checksum.h"
#include "bindings/base/control.h"
#include "bindings/base/parts.h"

#define RNG_TYPE "golua.Rng"

Rng *check_rng(lua_State *L, int arg) { return luaL_checkudata(L, arg, RNG_TYPE); }

void push_rng(lua_State *L, Rng rng) {
  *(Rng *)lua_newuserdatauv(L, sizeof rng, 0) = rng;
  luaL_setmetatable(L, RNG_TYPE);
}

static uint64_t check_key(lua_State *L, int arg) {
  if (lua_type(L, arg) == LUA_TNUMBER) return (uint64_t)luaL_checkinteger(L, arg);
  luaL_argexpected(L, lua_type(L, arg) == LUA_TSTRING, arg, "integer or string");
  return checksum(lua_tostring(L, arg), lua_rawlen(L, arg));
}

static int push_branch(lua_State *L, Rng rng) {
  for (int arg = 2; arg <= lua_gettop(L); arg++) rng = rng_branch(rng, check_key(L, arg));
  push_rng(L, rng);
  return 1;
}

static int create(lua_State *L) { return push_branch(L, rng_seeded(check_key(L, 1))); }

static int branch(lua_State *L) { return push_branch(L, *check_rng(L, 1)); }

static int draw_int(lua_State *L) {
  Rng *rng = check_rng(L, 1);
  lua_Integer low = luaL_checkinteger(L, 2), high = luaL_checkinteger(L, 3);
  luaL_argcheck(L, low <= high, 3, "must not be less than the lower bound");
  uint64_t value = (uint64_t)low + rng_up_to(rng, (uint64_t)high - (uint64_t)low);
  lua_pushinteger(L, (lua_Integer)value);
  return 1;
}

static int draw_float(lua_State *L) {
  lua_pushnumber(L, rng_float(check_rng(L, 1)));
  return 1;
}

static int draw_normal(lua_State *L) {
  lua_pushnumber(L, rng_normal(check_rng(L, 1)));
  return 1;
}

static int draw_choice(lua_State *L) {
  Rng *rng = check_rng(L, 1);
  luaL_checktype(L, 2, LUA_TTABLE);
  lua_Integer length = luaL_len(L, 2);
  luaL_argcheck(L, length > 0, 2, "the list is empty");
  lua_geti(L, 2, 1 + (lua_Integer)rng_up_to(rng, (uint64_t)length - 1));
  return 1;
}

/* The start of a shuffle, with only the displaced numbers kept, so that it costs `size` steps. */
static int draw_sample(lua_State *L) {
  enum { MOST = 100000000, DISPLACED = 4, SAMPLE };
  Rng *rng = check_rng(L, 1);
  int count = check_int(L, 2, 0, INT_MAX), size = opt_int(L, 3, 0, count, count);
  luaL_argcheck(L, size <= MOST, 2, "too many to list");
  control_charge(L, 10.0 * size);
  lua_settop(L, 3);
  lua_newtable(L);
  lua_createtable(L, size, 0);
  for (int i = 1; i <= size; i++) {
    int places[2] = {i + (int)rng_up_to(rng, (uint64_t)(count - i)), i};
    for (int k = 0; k < 2; k++) {
      if (lua_rawgeti(L, DISPLACED, places[k]) != LUA_TNIL) continue;
      lua_pop(L, 1);
      lua_pushinteger(L, places[k]);
    }
    lua_rawseti(L, DISPLACED, places[0]);
    lua_rawseti(L, SAMPLE, i);
  }
  return 1;
}

static int encode(lua_State *L) {
  lua_pushinteger(L, (lua_Integer)check_rng(L, 1)->state);
  return 1;
}

static int decode(lua_State *L) {
  push_rng(L, (Rng){(uint64_t)luaL_checkinteger(L, 1)});
  return 1;
}

void bind_rng(lua_State *L) {
  static const luaL_Reg methods[] = {
      {"int", draw_int},
      {"float", draw_float},
      {"normal", draw_normal},
      {"choice", draw_choice},
      {"branch", branch},
      {"sample", draw_sample},
      {NULL, NULL},
  };
  static const luaL_Reg functions[] = {
      {"rng", create}, {"encode_rng", encode}, {"decode_rng", decode}, {NULL, NULL}};
  define_type(L, RNG_TYPE, NULL, methods);
  luaL_setfuncs(L, functions, 0);
}
