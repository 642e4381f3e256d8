/* The library, as a Lua state gets it. */
#pragma once

#include "bindings/host/golua.h"

/* Like golua_open, but the C module has only the parts that compute. */
int library_open_sandboxed(lua_State *L);
