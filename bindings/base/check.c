#include "bindings/base/check.h"

#include <math.h>
#include <string.h>

#include "base/words.h"

static bool is_int(lua_State *L, int index, int least, int most) {
  int whole = 0;
  lua_Integer value = lua_tointegerx(L, index, &whole);
  return lua_type(L, index) == LUA_TNUMBER && whole && value >= least && value <= most;
}

/* A number as it prints, and anything else by its type. */
static const char *describe(lua_State *L, int index) {
  return lua_type(L, index) == LUA_TNUMBER ? luaL_tolstring(L, index, NULL)
                                           : luaL_typename(L, index);
}

static const char *not_int(lua_State *L, int index, int least, int most) {
  const char *found = describe(L, index);
  return lua_pushfstring(L, "must be a whole number from %d to %d, not %s", least, most, found);
}

int check_int(lua_State *L, int arg, int least, int most) {
  if (!is_int(L, arg, least, most)) luaL_argerror(L, arg, not_int(L, arg, least, most));
  return (int)lua_tointeger(L, arg);
}

int opt_int(lua_State *L, int arg, int least, int most, int absent) {
  return lua_isnoneornil(L, arg) ? absent : check_int(L, arg, least, most);
}

double check_number(lua_State *L, int arg, double least, double most) {
  luaL_checktype(L, arg, LUA_TNUMBER);
  double value = lua_tonumber(L, arg);
  if (!(value >= least && value <= most))
    luaL_argerror(L, arg, lua_pushfstring(L, "must be from %f to %f, not %f", least, most, value));
  return value;
}

const char *check_text(lua_State *L, int arg) {
  luaL_checktype(L, arg, LUA_TSTRING);
  size_t length = 0;
  const char *text = lua_tolstring(L, arg, &length);
  luaL_argcheck(L, strlen(text) == length, arg, "contains a zero byte");
  return text;
}

Colour check_colour(lua_State *L, int arg) {
  const char *text = check_text(L, arg);
  if (words_equal(text, "black") || words_equal(text, "b")) return BLACK;
  if (words_equal(text, "white") || words_equal(text, "w")) return WHITE;
  luaL_argerror(L, arg, lua_pushfstring(L, "must be 'black' or 'white', not '%s'", text));
  return NOBODY;
}

Colour opt_colour(lua_State *L, int arg, Colour absent) {
  return lua_isnoneornil(L, arg) ? absent : check_colour(L, arg);
}

int check_list(lua_State *L, int arg, int least, int most) {
  luaL_checktype(L, arg, LUA_TTABLE);
  lua_Integer length = (lua_Integer)lua_rawlen(L, arg);
  if (length >= least && length <= most) return (int)length;
  const char *range = least == most ? lua_pushfstring(L, "%d", least)
                                    : lua_pushfstring(L, "from %d to %d", least, most);
  return luaL_argerror(L, arg, lua_pushfstring(L, "must list %s items, not %I", range, length));
}

int item_int(lua_State *L, int arg, int item, int least, int most) {
  lua_rawgeti(L, arg, item);
  if (!is_int(L, -1, least, most))
    luaL_argerror(L, arg, lua_pushfstring(L, "item %d %s", item, not_int(L, -1, least, most)));
  int value = (int)lua_tointeger(L, -1);
  lua_pop(L, 1);
  return value;
}

double item_number(lua_State *L, int arg, int item) {
  int type = lua_rawgeti(L, arg, item);
  double value = lua_tonumber(L, -1);
  if (type != LUA_TNUMBER || !isfinite(value))
    luaL_argerror(
        L, arg,
        lua_pushfstring(L, "item %d must be a finite number, not %s", item, describe(L, -1)));
  lua_pop(L, 1);
  return value;
}

void read_numbers(lua_State *L, int arg, int count, double *numbers) {
  check_list(L, arg, count, count);
  for (int i = 0; i < count; i++) numbers[i] = item_number(L, arg, i + 1);
}

int push_field(lua_State *L, int table, const char *name) {
  table = lua_absindex(L, table);
  lua_pushstring(L, name);
  return lua_rawget(L, table);
}

int field_int(lua_State *L, int table, const char *name, int least, int most) {
  push_field(L, table, name);
  if (!is_int(L, -1, least, most)) luaL_error(L, "%s %s", name, not_int(L, -1, least, most));
  int value = (int)lua_tointeger(L, -1);
  lua_pop(L, 1);
  return value;
}

double field_number(lua_State *L, int table, const char *name, double least, double most) {
  int type = push_field(L, table, name);
  double value = lua_tonumber(L, -1);
  if (type != LUA_TNUMBER || !(value >= least && value <= most))
    luaL_error(L, "%s must be from %f to %f, not %s", name, least, most, describe(L, -1));
  lua_pop(L, 1);
  return value;
}

bool field_flag(lua_State *L, int table, const char *name) {
  push_field(L, table, name);
  bool value = lua_toboolean(L, -1);
  lua_pop(L, 1);
  return value;
}

void push_colour(lua_State *L, Colour colour) { lua_pushstring(L, colour_name(colour)); }

void push_points(lua_State *L, double points) {
  if (fabs(points) < 1e15 && points == (double)(lua_Integer)points)
    lua_pushinteger(L, (lua_Integer)points);
  else
    lua_pushnumber(L, points);
}

void set_number(lua_State *L, const char *name, double value) {
  push_points(L, value);
  lua_setfield(L, -2, name);
}

void set_text(lua_State *L, const char *name, const char *text) {
  lua_pushstring(L, text);
  lua_setfield(L, -2, name);
}

void set_flag(lua_State *L, const char *name, bool value) {
  lua_pushboolean(L, value);
  lua_setfield(L, -2, name);
}

void set_function(lua_State *L, const char *name, lua_CFunction function) {
  lua_pushcfunction(L, function);
  lua_setfield(L, -2, name);
}

void push_numbers(lua_State *L, const double *numbers, int count) {
  lua_createtable(L, count, 0);
  for (int i = 0; i < count; i++) {
    if (isnan(numbers[i]))
      lua_pushboolean(L, false);
    else
      lua_pushnumber(L, numbers[i]);
    lua_rawseti(L, -2, i + 1);
  }
}

void push_integers(lua_State *L, const int *integers, int count, int offset) {
  lua_createtable(L, count, 0);
  for (int i = 0; i < count; i++) {
    lua_pushinteger(L, integers[i] + offset);
    lua_rawseti(L, -2, i + 1);
  }
}

void *push_scratch(lua_State *L, size_t count, size_t size) {
  return lua_newuserdatauv(L, count * size, 0);
}

void add_methods(lua_State *L, const char *name, const luaL_Reg *methods) {
  luaL_getmetatable(L, name);
  luaL_getsubtable(L, -1, "__index");
  luaL_setfuncs(L, methods, 0);
  luaL_getsubtable(L, -3, "methods");
  lua_insert(L, -2);
  lua_setfield(L, -2, name);
  lua_pop(L, 2);
}

void define_type(lua_State *L, const char *name, const luaL_Reg *metamethods,
                 const luaL_Reg *methods) {
  luaL_newmetatable(L, name);
  if (metamethods) luaL_setfuncs(L, metamethods, 0);
  lua_pushstring(L, name);
  lua_setfield(L, -2, "__metatable");
  lua_pop(L, 1);
  if (methods) add_methods(L, name, methods);
}
