/* What the executable asks of its terminal. */
#pragma once

#include <lua.h>

/* Adds `columns` to the table on top of the stack. */
void bind_terminal(lua_State *L);
