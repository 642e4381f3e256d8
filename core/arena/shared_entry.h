/* Networks with shared weights, as the arena takes them: one genome, or a whole cloud. A cloud may
 * have thousands of members, so each worker compiles just the two that it needs next. */
#pragma once

#include "base/buffer.h"
#include "evolve/cloud.h"
#include "net/shared.h"

typedef struct {
  SharedShape shape;
  Cloud cloud; /* of genomes as long as that shape needs */
  double temperature;
} SharedEntry;

/* One worker's compiled networks. Zeroed, it is empty; its owner releases `memory`. */
typedef struct {
  Buffer memory;
  const SharedEntry *entries[2];
  int members[2], latest;
} SharedCache;

/* Entries are known by their addresses, so this must come before each batch. */
static inline void shared_cache_forget(SharedCache *cache) {
  cache->entries[0] = cache->entries[1] = NULL;
}

/* It stays good through the next call too. NULL if memory is short. */
const SharedNetwork *shared_cache_get(SharedCache *cache, const SharedEntry *entry, int member);
