#include "bindings/base/options.h"

static void push_value(lua_State *L, const Option *option, double value) {
  switch (option->type) {
  case OPTION_FLAG: lua_pushboolean(L, value != 0); break;
  case OPTION_TEXT:
  case OPTION_CHOICE: lua_pushstring(L, option->choices[(int)value]); break;
  default: push_points(L, value);
  }
}

static void push_option(lua_State *L, const Option *option) {
  static const char *const types[] = {"integer", "number", "boolean", "string", "string"};
  lua_createtable(L, 0, 5);
  set_text(L, "type", types[option->type]);
  set_text(L, "help", option->help);
  if (!isnan(option->usual)) {
    push_value(L, option, option->usual);
    lua_setfield(L, -2, "default");
  }
  if (option->type == OPTION_INTEGER || option->type == OPTION_NUMBER) {
    set_number(L, "min", option->least);
    set_number(L, "max", option->most);
  }
  if (option->type != OPTION_CHOICE) return;
  lua_newtable(L);
  for (int i = 0; option->choices[i]; i++) {
    lua_pushstring(L, option->choices[i]);
    lua_rawseti(L, -2, i + 1);
  }
  lua_setfield(L, -2, "choices");
}

void set_options(lua_State *L, const char *name, const Option *options) {
  lua_newtable(L);
  for (const Option *option = options; option && option->name; option++) {
    push_option(L, option);
    lua_setfield(L, -2, option->name);
  }
  lua_setfield(L, -2, name);
}

/* The option's value, if there is one, is on top of the stack. */
static double read_value(lua_State *L, int table, const Option *option) {
  switch (option->type) {
  case OPTION_INTEGER:
    return field_int(L, table, option->name, (int)option->least, (int)option->most);
  case OPTION_NUMBER: return field_number(L, table, option->name, option->least, option->most);
  case OPTION_FLAG: return lua_toboolean(L, -1);
  default: return luaL_checkoption(L, lua_gettop(L), NULL, option->choices);
  }
}

void read_options(lua_State *L, int table, const Option *options, void *owner, bool partial) {
  luaL_checktype(L, table, LUA_TTABLE);
  for (const Option *option = options; option && option->name; option++) {
    bool missing = push_field(L, table, option->name) == LUA_TNIL;
    if (missing && !isnan(option->usual))
      option_set(option, owner, option->usual);
    else if (option->type == OPTION_TEXT)
      *(const char **)((char *)owner + option->offset) = check_text(L, lua_gettop(L));
    else
      option_set(option, owner, missing && partial ? 0 : read_value(L, table, option));
    lua_pop(L, 1);
  }
}

void write_options(lua_State *L, const Option *options, const void *owner) {
  for (const Option *option = options; option && option->name; option++) {
    push_value(L, option, option_get(option, owner));
    lua_setfield(L, -2, option->name);
  }
}
