/* Which kernels to use. */
#pragma once

#include "base/simd.h"
#include "bindings/base/check.h"

/* The instruction set that GOLUA_KERNEL names, or else the fastest. Raises if there is no such. */
Simd check_simd(lua_State *L);
