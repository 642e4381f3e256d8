#include "arena/lineup.h"

enum { UNCOMPILED, COMPILING, COMPILED };

static bool fits_every_start(const Entrant *entrant, const Batch *batch, Error *error) {
  const Design *design = entrant->family->design;
  for (int i = 0; i < batch->start_count; i++) {
    Error reason;
    if (!design->type->fits(design, batch->starts[i], &reason))
      return error_set(error, reason.kind, "%.300s: %.3000s", entrant->name, reason.message);
  }
  return true;
}

/* 0 for an entrant whose model is not shared. */
static size_t shared_bytes(const Entrant *entrant) {
  const Family *family = entrant->family;
  if (!family || family->on_demand) return 0;
  return model_round_up(family->bytes(family, entrant->member));
}

bool lineup_plan(const Batch *batch, Buffer *memory, Error *error) {
  size_t bytes = 0;
  for (Colour colour = BLACK; colour <= WHITE; colour++) {
    for (int i = 0; i < batch->entrant_count[colour]; i++) {
      const Entrant *entrant = &batch->entrants[colour][i];
      if (entrant->family && entrant->member == 0 && !fits_every_start(entrant, batch, error))
        return false;
      bytes += shared_bytes(entrant);
    }
  }
  char *next = model_memory(memory, bytes);
  if (!next) return error_no_memory(error);

  for (int i = 0; i < batch->pairing_count; i++) {
    for (Colour colour = BLACK; colour <= WHITE; colour++) {
      Entrant *entrant = &batch->entrants[colour][batch->pairings[i].entrant[colour]];
      size_t needed = entrant->model ? 0 : shared_bytes(entrant);
      if (needed > 0) entrant->model = (Model *)next;
      next += needed;
    }
  }
  return true;
}

/* A thread that finds another compiling the model waits for it. */
static const Model *compile_once(Entrant *entrant, ModelCache *cache) {
  for (; atomic_load(&entrant->stage) != COMPILED; pool_yield()) {
    if (!atomic_compare_exchange_strong(&entrant->stage, &(int){UNCOMPILED}, COMPILING)) continue;
    const Family *family = entrant->family;
    bool compiled = family->compile(family, entrant->member, entrant->model, &cache->scratch);
    atomic_store(&entrant->stage, compiled ? COMPILED : UNCOMPILED);
    return compiled ? entrant->model : NULL;
  }
  return entrant->model;
}

static bool holds(const ModelCache *cache, const Entrant *entrant) {
  return cache->slots[cache->latest].family == entrant->family &&
         cache->slots[cache->latest].member == entrant->member;
}

static const Model *compile_on_demand(ModelCache *cache, const Entrant *entrant) {
  if (!holds(cache, entrant)) cache->latest = !cache->latest;
  Buffer *memory = &cache->slots[cache->latest].memory;
  if (holds(cache, entrant)) return model_align(memory->bytes);

  const Family *family = entrant->family;
  cache->slots[cache->latest].family = NULL;
  Model *model = model_memory(memory, family->bytes(family, entrant->member));
  if (!model || !family->compile(family, entrant->member, model, &cache->scratch)) return NULL;
  cache->slots[cache->latest].family = family;
  cache->slots[cache->latest].member = entrant->member;
  return model;
}

const Model *lineup_model(Entrant *entrant, ModelCache *cache) {
  return entrant->model ? compile_once(entrant, cache) : compile_on_demand(cache, entrant);
}

void model_cache_empty(ModelCache *cache) {
  cache->slots[0].family = cache->slots[1].family = NULL;
}

void model_cache_release(ModelCache *cache) {
  buffer_release(&cache->slots[0].memory);
  buffer_release(&cache->slots[1].memory);
  buffer_release(&cache->scratch);
}
