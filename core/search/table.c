#include "search/table.h"

#include <stdlib.h>

enum { FIRST_SIZE = 256 };

static Transposition *slot_of(const Transpositions *table, uint64_t hash) {
  return &table->slots[hash & (table->statistics.entries - 1)];
}

const Transposition *table_find(Transpositions *table, uint64_t hash) {
  table->statistics.lookups++;
  const Transposition *slot = table->slots ? slot_of(table, hash) : NULL;
  if (!slot || slot->bound == BOUND_NONE || slot->hash != hash) return NULL;
  table->statistics.hits++;
  return slot;
}

static bool grow(Transpositions *table, size_t memory) {
  size_t before = table->statistics.entries, after = before > 0 ? 2 * before : FIRST_SIZE;
  Transposition *old = table->slots;
  if ((before + after) * sizeof *old > memory) return true;
  Transposition *slots = calloc(after, sizeof *old);
  if (!slots) return false;
  table->slots = slots;
  table->statistics.entries = after;
  for (size_t i = 0; i < before; i++)
    if (old[i].bound != BOUND_NONE) *slot_of(table, old[i].hash) = old[i];
  free(old);
  return true;
}

bool table_store(Transpositions *table, size_t memory, Transposition entry) {
  if (2 * table->used >= table->statistics.entries && !grow(table, memory)) return false;
  if (!table->slots) return true;
  Transposition *slot = slot_of(table, entry.hash);
  table->statistics.stores++;
  table->statistics.collisions += slot->bound != BOUND_NONE && slot->hash != entry.hash;
  table->used += slot->bound == BOUND_NONE;
  *slot = entry;
  return true;
}

void table_release(Transpositions *table) {
  free(table->slots);
  *table = (Transpositions){0};
}
