/* Turning Lua values into bytes; format.h has the forms. */
#pragma once

#include "base/buffer.h"
#include "bindings/base/serial/format.h"

/* Appends the state at `index`. Raises if it is not plain data. */
void serial_encode_state(lua_State *L, int index, Buffer *bytes);
