#include "arena/lineup.h"

enum { UNCOMPILED, COMPILING, COMPILED };

typedef struct {
  Model *model; /* NULL unless it is shared */
  atomic_int stage;
} SharedModel;

static int index_of(const Batch *batch, Colour colour, int entrant) {
  return colour == BLACK ? entrant : batch->entrant_count[BLACK] + entrant;
}

static const Entrant *entrant_at(const Batch *batch, int index) {
  int blacks = batch->entrant_count[BLACK];
  return index < blacks ? &batch->entrants[BLACK][index] : &batch->entrants[WHITE][index - blacks];
}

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

bool lineup_plan(Lineup *lineup, const Batch *batch, Error *error) {
  int count = batch->entrant_count[BLACK] + batch->entrant_count[WHITE];
  lineup->batch = batch;
  SharedModel *models = buffer_recycle(&lineup->models, (size_t)count * sizeof *models);
  if (!models) return error_no_memory(error);
  size_t bytes = 0;
  for (int i = 0; i < count; i++) {
    const Entrant *entrant = entrant_at(batch, i);
    if (entrant->family && entrant->member == 0 && !fits_every_start(entrant, batch, error))
      return false;
    models[i] = (SharedModel){NULL, UNCOMPILED};
    bytes += shared_bytes(entrant);
  }
  char *memory = model_memory(&lineup->memory, bytes);
  if (!memory) return error_no_memory(error);

  for (int i = 0; i < batch->pairing_count; i++) {
    for (Colour colour = BLACK; colour <= WHITE; colour++) {
      int index = index_of(batch, colour, batch->pairings[i].entrant[colour]);
      size_t needed = models[index].model ? 0 : shared_bytes(entrant_at(batch, index));
      if (needed > 0) models[index].model = (Model *)memory;
      memory += needed;
    }
  }
  return true;
}

/* A thread that finds another compiling the model waits for it. */
static const Model *compile_once(SharedModel *shared, const Entrant *entrant, ModelCache *cache) {
  for (; atomic_load(&shared->stage) != COMPILED; pool_yield()) {
    if (!atomic_compare_exchange_strong(&shared->stage, &(int){UNCOMPILED}, COMPILING)) continue;
    const Family *family = entrant->family;
    bool compiled = family->compile(family, entrant->member, shared->model, &cache->scratch);
    atomic_store(&shared->stage, compiled ? COMPILED : UNCOMPILED);
    return compiled ? shared->model : NULL;
  }
  return shared->model;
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

const Model *lineup_model(const Lineup *lineup, Colour colour, int entrant, ModelCache *cache) {
  int index = index_of(lineup->batch, colour, entrant);
  SharedModel *shared = (SharedModel *)lineup->models.bytes + index;
  const Entrant *who = entrant_at(lineup->batch, index);
  return shared->model ? compile_once(shared, who, cache) : compile_on_demand(cache, who);
}

void lineup_release(Lineup *lineup) {
  buffer_release(&lineup->models);
  buffer_release(&lineup->memory);
}

void model_cache_empty(ModelCache *cache) {
  cache->slots[0].family = cache->slots[1].family = NULL;
}

void model_cache_release(ModelCache *cache) {
  buffer_release(&cache->slots[0].memory);
  buffer_release(&cache->slots[1].memory);
  buffer_release(&cache->scratch);
}
