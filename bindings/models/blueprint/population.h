/* golua.Population. The userdata is its whole memory. */
#pragma once

#include "bindings/base/check.h"
#include "models/blueprint/population.h"

#define POPULATION_TYPE "golua.Population"

Population *check_population(lua_State *L, int arg);

/* These two turn Lua's numbers, from 1, into indices. */
int check_neuron(lua_State *L, int arg, const Population *population);
int check_blueprint(lua_State *L, int arg, const Population *population);

/* A count of islands that the population can be cut into. */
int check_islands(lua_State *L, int arg, const Population *population);

/* Pushes a population of zeros, whose inputs come from the same file as those of the one at `arg`.
 */
Population *push_relative(lua_State *L, int arg, const PopulationShape *shape);
