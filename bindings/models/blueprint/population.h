/* golua.Population. The userdata is its whole memory. */
#pragma once

#include "bindings/base/check.h"
#include "models/blueprint/population.h"

Population *check_population(lua_State *L, int arg);

/* Pushes a population of zeros, whose inputs come from the same file as those of the one at `arg`.
 */
Population *push_relative(lua_State *L, int arg, const PopulationShape *shape);
