/* What users' code has in place of the parts of Lua's `math` that could make a result differ. */
#include <math.h>

#include "base/elementary.h"
#include "base/maths.h"
#include "bindings/base/control.h"
#include "bindings/base/parts.h"

static int give(lua_State *L, double result) {
  lua_pushnumber(L, result);
  return 1;
}

static int exponential(lua_State *L) { return give(L, maths_exp(luaL_checknumber(L, 1))); }

static int logarithm(lua_State *L) {
  double x = luaL_checknumber(L, 1);
  return give(L, lua_isnoneornil(L, 2) ? maths_log(x) : elementary_log(x, luaL_checknumber(L, 2)));
}

static int sine(lua_State *L) { return give(L, elementary_sin(luaL_checknumber(L, 1))); }

static int cosine(lua_State *L) { return give(L, elementary_cos(luaL_checknumber(L, 1))); }

static int tangent(lua_State *L) {
  double x = luaL_checknumber(L, 1);
  return give(L, elementary_sin(x) / elementary_cos(x));
}

static int arcsine(lua_State *L) {
  double x = luaL_checknumber(L, 1);
  return give(L, elementary_atan2(x, sqrt((1 - x) * (1 + x))));
}

static int arccosine(lua_State *L) {
  double x = luaL_checknumber(L, 1);
  return give(L, elementary_atan2(sqrt((1 - x) * (1 + x)), x));
}

static int arctangent(lua_State *L) {
  double y = luaL_checknumber(L, 1);
  return give(L, elementary_atan2(y, luaL_optnumber(L, 2, 1)));
}

/* A game's rules run with the generator all zeros, which no seed gives. */
static bool is_withheld(const MathRandom *random) {
  return (random->words[0] | random->words[1] | random->words[2] | random->words[3]) == 0;
}

/* It has the upvalue of Lua's math.random, and then that function, which runs in this frame. */
static int draw(lua_State *L) {
  if (!is_withheld(lua_touserdata(L, lua_upvalueindex(1))))
    return lua_tocfunction(L, lua_upvalueindex(2))(L);
  control_of(L)->refused_draws++;
  return luaL_error(L, "the rules draw random numbers, and a game must have no chance in it");
}

static int refused_draws(lua_State *L) {
  lua_pushinteger(L, control_of(L)->refused_draws);
  return 1;
}

/* A host's own math.random stays as it is. */
static int watch_random(lua_State *L) {
  lua_settop(L, 1);
  if (lua_iscfunction(L, 1) && !lua_getupvalue(L, 1, 2) && lua_getupvalue(L, 1, 1) &&
      lua_touserdata(L, 2) == math_random_of(L)) {
    lua_pushvalue(L, 1);
    lua_pushcclosure(L, draw, 2);
    return 1;
  }
  lua_settop(L, 1);
  return 1;
}

void bind_mathematics(lua_State *L) {
  static const luaL_Reg functions[] = {
      {"exp", exponential}, {"log", logarithm},   {"sin", sine},
      {"cos", cosine},      {"tan", tangent},     {"asin", arcsine},
      {"acos", arccosine},  {"atan", arctangent}, {NULL, NULL}};
  luaL_newlib(L, functions);
  lua_setfield(L, -2, "mathematics");
  set_function(L, "exp", exponential);
  set_function(L, "log", logarithm);
  set_function(L, "watch_random", watch_random);
  set_function(L, "refused_draws", refused_draws);
}
