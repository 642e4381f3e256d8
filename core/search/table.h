/* Alpha-beta's transposition table. It starts small and grows with use, so that a short search does
 * not pay for clearing a large one. A zeroed Transpositions is empty. */
#pragma once

#include "search/search.h"

typedef enum { BOUND_NONE, BOUND_LOWER, BOUND_UPPER, BOUND_EXACT } Bound;

typedef struct {
  uint64_t hash;
  double value;
  Move best;
  uint8_t bound; /* a Bound; BOUND_NONE in an empty slot */
  uint8_t depth, ply;
} Transposition;

typedef struct {
  Transposition *slots;
  size_t used;
  TableStatistics statistics;
} Transpositions;

/* NULL if the position is not there. The entry lasts until the next store. */
const Transposition *table_find(Transpositions *table, uint64_t hash);

/* The table stays within `memory` bytes, even while it grows; beyond that, it forgets. False if the
 * machine has no more memory. */
bool table_store(Transpositions *table, size_t memory, Transposition entry);

void table_release(Transpositions *table);
