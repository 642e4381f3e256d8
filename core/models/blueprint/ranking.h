/* Putting a population's blueprints and neurons in order of fitness. */
#pragma once

#include "models/blueprint/population.h"

/* Each neuron's fitness: the mean over the blueprints that refer to it and have one, or NaN if
 * there are none. False if memory is short. */
bool population_neuron_fitness(const Population *population, double *fitness);

/* Renumbers blueprints and neurons so that the fittest of each island come first in it. References
 * follow their neurons, so every blueprint plays as before, and so do the neurons' numbers in
 * `followed`. False, with nothing changed, if memory is short. */
bool population_rank(Population *population, int islands, int *followed, int followed_count);
