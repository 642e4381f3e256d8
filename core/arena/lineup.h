/* The compiled models of one batch.
 *
 * Most models play many games, so each is compiled once, by the first thread that needs it, and
 * all threads share it.
 * The members of a family that is compiled on demand, such as a cloud of thousands, play a few
 * games each. So every worker compiles just the two that it needs next, in a ModelCache.
 */
#pragma once

#include "arena/batch.h"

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

/* Checks that every model fits every start, and finds room in `memory` for those that play. */
bool lineup_plan(const Batch *batch, Buffer *memory, Error *error);

/* The model of an entrant that has a family, or NULL if memory is short. It stays good through the
 * next call with the same cache. */
const Model *lineup_model(Entrant *entrant, ModelCache *cache);

/* Families are known by their addresses, so a cache must be emptied before each batch. */
void model_cache_empty(ModelCache *cache);
void model_cache_release(ModelCache *cache);
