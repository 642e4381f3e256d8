/* golua.Family: models of one design, as the arena takes them. The userdata is a struct that begins
 * with a Family, and its user values keep alive whatever that points to. */
#pragma once

#include "bindings/base/check.h"
#include "models/model.h"

#define FAMILY_TYPE "golua.Family"

static inline const Family *check_family(lua_State *L, int arg) {
  return luaL_checkudata(L, arg, FAMILY_TYPE);
}
