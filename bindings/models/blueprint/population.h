/* golua.Population: making, reading, writing and encoding one. The userdata is its whole memory. */
#pragma once

#include "bindings/base/check.h"
#include "models/blueprint/population.h"

#define POPULATION_TYPE "golua.Population"

Population *check_population(lua_State *L, int arg);

/* These turn Lua's numbers, from 1, into indices. */
int check_neuron(lua_State *L, int arg, const Population *population);
int check_blueprint(lua_State *L, int arg, const Population *population);
