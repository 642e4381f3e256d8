/* In JSON an empty table is a list, unless it has been marked as an object: a table by name. */
#pragma once

#include <lua.h>

/* Marks the table on top of the stack, if it is empty. */
void mark_as_object(lua_State *L);
