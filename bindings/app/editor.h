/* Line editing, history and completion for the REPL, if golua was built with libedit. An editor is
 * a Lua userdata, and frees its libedit state when it is collected. */
#pragma once

#include <lua.h>

/* Adds the constructor `editor` to the table on top of the stack. Without libedit it adds
 * nothing. */
void bind_editor(lua_State *L);
