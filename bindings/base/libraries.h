/* What golua's own Lua runs with: a copy of the standard library, which no user's code can change
 * by accident, and the C locale. */
#pragma once

#include <lua.h>

/* Pushes the globals of golua's modules: the standard functions and libraries as they were when
 * this was first called in the state. Any other name is looked up in the state's own globals. */
void push_library_globals(lua_State *L);

/* The state of the generator behind math.random, as Lua 5.4 keeps it. */
typedef struct {
  lua_Unsigned words[4];
} MathRandom;

/* Raises no error once the state has its library globals. Needs a free stack slot. */
MathRandom *math_random_of(lua_State *L);

/* A lua_CFunction: calls its first argument with the rest in the C locale, whatever the host's is,
 * and returns or raises what that does. */
int call_in_c_locale(lua_State *L);
