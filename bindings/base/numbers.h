/* Lua's numbers in C. An integer beyond 2^53 may have no double of its own, so these compare and
 * subtract integers before they round them. */
#pragma once

#include "bindings/base/check.h"

static inline double integer_difference(lua_Integer a, lua_Integer b) {
  if (a < b) return -(double)((lua_Unsigned)b - (lua_Unsigned)a);
  return (double)((lua_Unsigned)a - (lua_Unsigned)b);
}

/* The indices, from 0, of a list of `count` numbers: greatest first, with ties in their own order
 * and false last. They are in scratch memory, which is left on the stack. */
const int *push_order(lua_State *L, int arg, int count);
