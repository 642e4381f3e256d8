/* Functions of numbers and bytes whose results must be the same on every machine. */
#include "bindings/base/numbers.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#include "base/checksum.h"
#include "base/order.h"
#include "bindings/base/control.h"
#include "bindings/base/parts.h"

/* What the number on top of the stack loses by becoming a double. */
static double rounding_error(lua_State *L) {
  if (!lua_isinteger(L, -1)) return 0;
  lua_Integer whole = lua_tointeger(L, -1), low = whole & 0x7ff; /* the rest fits a double */
  return ((double)(whole - low) - (double)whole) + (double)low;
}

/* The sort is stable, so sorting by rounding errors first makes them break the doubles' ties. */
const int *push_order(lua_State *L, int arg, int count) {
  int *order = push_scratch(L, (size_t)count, 3 * sizeof *order);
  int *by_error = order + count, *scratch = by_error + count;
  double *values = push_scratch(L, (size_t)count, sizeof *values);
  for (int i = 0; i < count; i++) {
    if (lua_rawgeti(L, arg, i + 1) != LUA_TNUMBER && lua_toboolean(L, -1))
      luaL_argerror(L, arg, lua_pushfstring(L, "item %d must be a number or false", i + 1));
    values[i] = rounding_error(L);
    lua_pop(L, 1);
  }
  order_descending(values, count, by_error, scratch);
  for (int i = 0; i < count; i++) {
    values[i] = lua_rawgeti(L, arg, by_error[i] + 1) == LUA_TNUMBER ? lua_tonumber(L, -1) : NAN;
    lua_pop(L, 1);
  }
  order_descending(values, count, order, scratch);
  for (int i = 0; i < count; i++) order[i] = by_error[order[i]];
  lua_pop(L, 1);
  return order;
}

static int ranking(lua_State *L) {
  int count = check_list(L, 1, 0, INT_MAX / 4);
  if (luaL_callmeta(L, 1, "__len")) /* a sparse row of results, whose gaps are nil here */
    count = check_int(L, lua_gettop(L), 0, INT_MAX / 4);
  control_charge(L, 4.0 * count);
  push_integers(L, push_order(L, 1, count), count, 1);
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
