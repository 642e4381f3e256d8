/* How unlike each other a population's neurons are (Zela 2013, eq. 5.4 to 5.9). */
#pragma once

#include "models/blueprint/population.h"

/* The mean over all pairs of (2u / links + d) / 3, or 1 for a pair with no label in common. u
 * counts the first neuron's links whose label the second lacks. d is the mean distance from each of
 * the others to the second's first weight with that label: |a - b|, or if `unsigned_weights`,
 * ||a| - |b|| / max(|a|, |b|). A lone neuron gives 0.
 *
 * It looks at `count` of the neurons, from 1 to all, evenly spaced. */
double population_diversity(const Population *population, bool unsigned_weights, int count);
