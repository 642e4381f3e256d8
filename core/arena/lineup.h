/* The compiled models of one batch.
 *
 * Most models play many games, so each is compiled once, by the first thread that needs it, and
 * all threads share it.
 * The members of a family that is compiled on demand, such as a cloud of thousands, play a few
 * games each. So every worker compiles just the two that it needs next, in a ModelCache.
 */
#pragma once

#include "arena/batch.h"

/* Zeroed, it is empty. It keeps its memory from batch to batch, until it is released. */
typedef struct {
  const Batch *batch;
  Buffer models; /* a SharedModel for each of Black's entrants, and then of White's */
  Buffer memory;
} Lineup;

/* One worker's own. Zeroed, it is empty. */
typedef struct {
  struct {
    const Family *family;
    int member;
    Buffer memory;
  } slots[2];
  int latest;     /* the slot that was used last */
  Buffer scratch; /* for compiling */
} ModelCache;

/* Checks that every model fits every start, and finds memory for those that play. */
bool lineup_plan(Lineup *lineup, const Batch *batch, Error *error);

/* The model of an entrant that has a family, or NULL if memory is short. It stays good through the
 * next call with the same cache. */
const Model *lineup_model(const Lineup *lineup, Colour colour, int entrant, ModelCache *cache);

void lineup_release(Lineup *lineup);

/* Families are known by their addresses, so a cache must be emptied before each batch. */
void model_cache_empty(ModelCache *cache);
void model_cache_release(ModelCache *cache);
