/* Putting things in order of fitness, the same way on every machine. */
#pragma once

#include "net/population.h"

/* Fills `order` with 0 .. count - 1, greatest value first. Ties keep their order and NaN comes
 * last. `scratch` has room for `count` too. */
void evolve_order(const double *values, int count, int *order, int *scratch);

/* Each neuron's fitness: the mean over the blueprints that refer to it and have one, or NaN if
 * there are none. False if memory is short. */
bool evolve_neuron_fitness(const Population *population, double *fitness);

/* Renumbers blueprints and neurons so that the fittest come first. References follow their neurons,
 * so every blueprint plays as before. False, with nothing changed, if memory is short. */
bool evolve_rank(Population *population);
