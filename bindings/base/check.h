/* Reading arguments and building results. Misuse raises an error that names the argument. */
#pragma once

#include <lauxlib.h>
#include <lua.h>

#include "base/game.h"
#include "bindings/base/errors.h"

int check_int(lua_State *L, int arg, int least, int most);
int opt_int(lua_State *L, int arg, int least, int most, int absent);

/* NaN is never in range. */
double check_number(lua_State *L, int arg, double least, double most);

/* A real string, not a number, and without a zero byte, so that C sees all of it. */
const char *check_text(lua_State *L, int arg);

/* "black" or "white" in any letter case, or their initials. */
Colour check_colour(lua_State *L, int arg);
Colour opt_colour(lua_State *L, int arg, Colour absent);

/* The length of a list. Its items are read raw, so no metamethod runs in the middle of a binding.
 */
int check_list(lua_State *L, int arg, int least, int most);
int item_int(lua_State *L, int arg, int item, int least, int most);
double item_number(lua_State *L, int arg, int item);

/* Reads a list of just `count` finite numbers. */
void read_numbers(lua_State *L, int arg, int count, double *numbers);

/* Fields of a table, also read raw. push_field returns the value's type. */
int push_field(lua_State *L, int table, const char *name);
int field_int(lua_State *L, int table, const char *name, int least, int most);
double field_number(lua_State *L, int table, const char *name, double least, double most);
bool field_flag(lua_State *L, int table, const char *name);

/* Pushes nil for NOBODY. */
void push_colour(lua_State *L, Colour colour);

/* An integer if the value is whole, so that 44 does not print as 44.0. */
void push_points(lua_State *L, double points);

/* Sets a field of the table on top of the stack, likewise. */
void set_number(lua_State *L, const char *name, double value);

/* The same for other types. A text that is NULL sets nothing. */
void set_text(lua_State *L, const char *name, const char *text);
void set_flag(lua_State *L, const char *name, bool value);
void set_function(lua_State *L, const char *name, lua_CFunction function);

/* These push a list. The first has false for each NaN, and the second adds `offset` to each item.
 */
void push_numbers(lua_State *L, const double *numbers, int count);
void push_integers(lua_State *L, const int *integers, int count, int offset);

/* Pushes garbage-collected scratch memory, which an error cannot leak. */
void *push_scratch(lua_State *L, size_t count, size_t size);

/* Creates a userdata type, whose metatable scripts cannot reach. Its methods are also stored as
 * core.methods[name], in the module table on top of the stack, where Lua code adds more. */
void define_type(lua_State *L, const char *name, const luaL_Reg *metamethods,
                 const luaL_Reg *methods);
void add_methods(lua_State *L, const char *name, const luaL_Reg *methods);
