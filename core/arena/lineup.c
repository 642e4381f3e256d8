#include "arena/lineup.h"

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

/* 0 for an entrant that is not compiled ahead. */
static size_t bytes_ahead(const Entrant *entrant) {
  const Family *family = entrant->family;
  if (!family || family->on_demand) return 0;
  return model_round_up(family->bytes(family, entrant->member));
}

bool lineup_plan(Lineup *lineup, const Batch *batch, Error *error) {
  int count = batch->entrant_count[BLACK] + batch->entrant_count[WHITE];
  lineup->batch = batch;
  Model **models = buffer_recycle(&lineup->models, (size_t)count * sizeof(Model *));
  if (!models) return error_no_memory(error);
  size_t bytes = 0;
  for (int i = 0; i < count; i++) {
    const Entrant *entrant = entrant_at(batch, i);
    if (entrant->family && entrant->member == 0 && !fits_every_start(entrant, batch, error))
      return false;
    models[i] = NULL;
    bytes += bytes_ahead(entrant);
  }
  char *memory = buffer_recycle(&lineup->memory, bytes + MODEL_ALIGNMENT);
  if (!memory) return error_no_memory(error);

  memory = model_align(memory);
  for (int i = 0; i < batch->pairing_count; i++) {
    if (!batch->pairings[i].in_share) continue;
    for (Colour colour = BLACK; colour <= WHITE; colour++) {
      int index = index_of(batch, colour, batch->pairings[i].entrant[colour]);
      size_t needed = models[index] ? 0 : bytes_ahead(entrant_at(batch, index));
      if (needed > 0) models[index] = (Model *)memory;
      memory += needed;
    }
  }
  return true;
}

bool lineup_compile(const Lineup *lineup, int index, ModelCache *cache) {
  Model *model = ((Model **)lineup->models.bytes)[index];
  if (!model) return true;
  const Entrant *entrant = entrant_at(lineup->batch, index);
  return entrant->family->compile(entrant->family, entrant->member, model, &cache->scratch);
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
  if (!buffer_recycle(memory, family->bytes(family, entrant->member) + MODEL_ALIGNMENT) ||
      !family->compile(family, entrant->member, model_align(memory->bytes), &cache->scratch))
    return NULL;
  cache->slots[cache->latest].family = family;
  cache->slots[cache->latest].member = entrant->member;
  return model_align(memory->bytes);
}

const Model *lineup_model(const Lineup *lineup, Colour colour, int entrant, ModelCache *cache) {
  const Model *model = ((Model **)lineup->models.bytes)[index_of(lineup->batch, colour, entrant)];
  return model ? model : compile_on_demand(cache, &lineup->batch->entrants[colour][entrant]);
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
