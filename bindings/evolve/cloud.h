/* golua.Cloud, which keeps a private copy of its centre. */
#pragma once

#include "bindings/base/check.h"
#include "evolve/cloud.h"

/* NULL if the value at `arg` is something else. */
const Cloud *test_cloud(lua_State *L, int arg);
