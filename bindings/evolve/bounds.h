/* Reading bounds on genes. */
#pragma once

#include "bindings/base/check.h"
#include "evolve/bounds.h"

/* From a table with the genomes `lower` and `upper`, which it leaves on the stack. */
Bounds check_bounds(lua_State *L, int arg, int genes);
