/* Plain Lua data (booleans, numbers, strings and tables of them) as bytes, so that C can keep it
 * outside any state. The bytes mean nothing to another process. Both functions may raise. */
#pragma once

#include "base/buffer.h"
#include "check.h"

/* Appends the value at `index`, and returns a hash that equal values share. */
uint64_t plain_pack(lua_State *L, int index, Buffer *bytes);

/* Pushes a new copy of a packed value, and returns where its bytes end. */
const char *plain_unpack(lua_State *L, const char *bytes);
