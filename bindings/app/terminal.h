/* Queries about the terminal, which only the executable makes. */
#pragma once

#include <lua.h>

/* Adds `columns` to the table on top of the stack. */
void bind_terminal(lua_State *L);
