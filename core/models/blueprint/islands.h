/* A population as islands. Each island is a run of its neurons and a run of its blueprints, and
 * their sizes differ by one at most. There must be no more islands than either of those. */
#pragma once

#include "models/blueprint/population.h"

/* Where an island's run begins, among so many members. It ends where the next island's begins. */
static inline int island_start(int members, int island, int islands) {
  return (int)((int64_t)members * island / islands);
}

PopulationShape island_shape(const PopulationShape *whole, int island, int islands);

/* Copies an island into a population of its shape. A blueprint that has another island's neuron
 * gets one of its own island's instead. */
void island_take(Population *part, const Population *whole, int island, int islands);

/* Copies it back. The two share their identities, so do this before taking another. */
void island_return(Population *whole, const Population *part, int island, int islands);
