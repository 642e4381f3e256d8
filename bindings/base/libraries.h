/* golua's own copy of Lua's standard library, which no user's code can change by accident. */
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

/* Adds copy_table and math_random_state to the table on top of the stack. */
void bind_libraries(lua_State *L);
