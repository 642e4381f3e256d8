/* Functions of numbers and bytes whose results must be the same on every machine. */
#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#include "base/checksum.h"
#include "base/order.h"
#include "bindings/base/control.h"
#include "bindings/base/parts.h"

static int ranking(lua_State *L) {
  int count = check_list(L, 1, 0, INT_MAX / 4);
  if (luaL_callmeta(L, 1, "__len")) /* a sparse row of results, whose gaps are nil here */
    count = check_int(L, lua_gettop(L), 0, INT_MAX / 4);
  control_charge(L, 4.0 * count);
  double *values = push_scratch(L, (size_t)count, sizeof *values);
  for (int i = 0; i < count; i++) {
    bool is_number = lua_rawgeti(L, 1, i + 1) == LUA_TNUMBER;
    if (!is_number && lua_toboolean(L, -1))
      luaL_argerror(L, 1, lua_pushfstring(L, "item %d must be a number or false", i + 1));
    values[i] = is_number ? lua_tonumber(L, -1) : NAN;
    lua_pop(L, 1);
  }
  int *order = push_scratch(L, (size_t)count, 2 * sizeof *order);
  order_descending(values, count, order, order + count);
  push_integers(L, order, count, 1);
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
      {"ranking", ranking}, {"checksum", hexadecimal_checksum}, {NULL, NULL}};
  luaL_setfuncs(L, functions, 0);
}
