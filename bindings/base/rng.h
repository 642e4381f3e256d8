/* golua.Rng: a random stream. */
#pragma once

#include "base/rng.h"
#include "bindings/base/check.h"

Rng *check_rng(lua_State *L, int arg);
void push_rng(lua_State *L, Rng rng);
