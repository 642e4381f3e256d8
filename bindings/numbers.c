/* Functions of numbers and bytes whose results must be the same on every machine. */
#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#include "base/checksum.h"
#include "base/maths.h"
#include "evolve/ranking.h"
#include "types.h"

static int exponential(lua_State *L) {
  lua_pushnumber(L, maths_exp(luaL_checknumber(L, 1)));
  return 1;
}

static int logarithm(lua_State *L) {
  lua_pushnumber(L, maths_log(luaL_checknumber(L, 1)));
  return 1;
}

static int ranking(lua_State *L) {
  int count = check_list(L, 1, 0, INT_MAX / 4);
  double *values = push_scratch(L, (size_t)count, sizeof *values);
  int *order = push_scratch(L, (size_t)count, 2 * sizeof *order);
  for (int i = 0; i < count; i++) {
    int type = lua_rawgeti(L, 1, i + 1);
    if (type != LUA_TNUMBER && lua_toboolean(L, -1))
      luaL_argerror(L, 1, lua_pushfstring(L, "item %d must be a number or false", i + 1));
    values[i] = type == LUA_TNUMBER ? lua_tonumber(L, -1) : NAN;
    lua_pop(L, 1);
  }
  evolve_order(values, count, order, order + count);
  lua_createtable(L, count, 0);
  for (int i = 0; i < count; i++) {
    lua_pushinteger(L, order[i] + 1);
    lua_rawseti(L, -2, i + 1);
  }
  return 1;
}

static int hexadecimal_checksum(lua_State *L) {
  size_t length = 0;
  const char *bytes = luaL_checklstring(L, 1, &length);
  char digits[17];
  (void)snprintf(digits, sizeof digits, "%016" PRIx64, checksum(bytes, length));
  lua_pushstring(L, digits);
  return 1;
}

void bind_numbers(lua_State *L) {
  static const luaL_Reg functions[] = {
      {"exp", exponential}, {"log", logarithm},
      {"ranking", ranking}, {"checksum", hexadecimal_checksum},
      {NULL, NULL},
  };
  luaL_setfuncs(L, functions, 0);
}
