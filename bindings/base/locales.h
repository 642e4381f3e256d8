/* Running Lua in the C locale, whatever the host's is. */
#pragma once

#include <lua.h>

/* A lua_CFunction: calls its first argument with the rest, and returns or raises what that does. */
int call_in_c_locale(lua_State *L);
