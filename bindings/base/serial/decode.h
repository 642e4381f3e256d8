/* Turning bytes back into Lua values; format.h has the forms. */
#pragma once

#include "bindings/base/serial/format.h"

/* Pushes a new copy of a state. May raise. */
void serial_decode_state(lua_State *L, const char *bytes, size_t length);
