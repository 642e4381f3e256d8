#include "bindings/models/family.h"

#include "bindings/base/parts.h"
#include "bindings/games/position.h"
#include "bindings/models/evaluator.h"

static int length(lua_State *L) {
  lua_pushinteger(L, check_family(L, 1)->count);
  return 1;
}

/* Why its models cannot play a game; nothing if they can. */
static int misfit(lua_State *L) {
  const Design *design = check_family(L, 1)->design;
  Error error;
  if (design->type->fits(design, check_position(L, 2), &error)) return 0;
  lua_pushstring(L, error.message);
  return 1;
}

static int evaluator(lua_State *L) {
  const Family *family = check_family(L, 1);
  push_evaluator(L, family, check_int(L, 2, 1, family->count) - 1, 1);
  return 1;
}

void bind_family(lua_State *L) {
  static const luaL_Reg metamethods[] = {{"__len", length}, {NULL, NULL}};
  static const luaL_Reg methods[] = {{"misfit", misfit}, {"evaluator", evaluator}, {NULL, NULL}};
  define_type(L, FAMILY_TYPE, metamethods, methods);
}
