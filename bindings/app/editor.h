/* Line editing, history and completion, if golua was built with libedit. */
#pragma once

#include <lua.h>

/* Adds `editor` to the table on top of the stack, or without libedit adds nothing. */
void bind_editor(lua_State *L);
