#include "arena/arena.h"

#include <string.h>

void arena_release(Arena *arena) {
  for (int i = 0; i < POOL_MAX_WORKERS; i++) {
    buffer_release(&arena->workspaces[i].log);
    model_cache_release(&arena->workspaces[i].models);
  }
  lineup_release(&arena->lineup);
}

/* The pairing that is played n-th. When all meet all, playing row by row would pass every white
 * model through the cache once for each black one. So a narrow strip of columns is played at a
 * time, and its models stay in the cache. */
static Pairing *nth_pairing(const Batch *batch, long n) {
  enum { STRIP = 8 };
  long rows = batch->entrant_count[BLACK], columns = batch->entrant_count[WHITE];
  if (rows * columns != batch->pairing_count) return &batch->pairings[n];
  long first = n / (rows * STRIP) * STRIP, within = n - first * rows;
  long width = columns - first < STRIP ? columns - first : STRIP;
  return &batch->pairings[within / width * columns + first + within % width];
}

/* How many pairings a thread claims at a time: enough to keep threads off each other's cache lines,
 * and few enough that all finish together. */
static long claim_size(const Batch *batch) {
  long size = 1 + batch->pairing_count / batch->executor->threads / 512;
  /* Models that are compiled on demand tend to meet two or four times running, and one thread
   * should play all of those games, so that they are compiled just once. */
  const Family *family = batch->entrants[BLACK][0].family;
  return family && family->on_demand ? (size + 3) / 4 * 4 : size;
}

static bool play_nth(void *arena, long n, Worker *worker, Error *error) {
  const Batch *batch = ((Arena *)arena)->lineup.batch;
  Pairing *pairing = nth_pairing(batch, n);
  pairing->in_share = (batch->play_elsewhere &&
                       batch->play_elsewhere(batch->executor->host, arena, pairing, worker)) ||
                      pairing_play(arena, pairing, worker, error);
  return pairing->in_share;
}

bool arena_play(Arena *arena, const Batch *batch, Error *error) {
  for (int i = 0; i < POOL_MAX_WORKERS; i++) {
    arena->workspaces[i].log.length = 0;
    model_cache_empty(&arena->workspaces[i].models);
  }
  return lineup_plan(&arena->lineup, batch, error) &&
         parallel_for(batch->executor, batch->pairing_count, claim_size(batch), play_nth, arena,
                      error);
}

size_t arena_log_bytes(const Arena *arena) {
  size_t bytes = 0;
  for (int i = 0; i < POOL_MAX_WORKERS; i++) bytes += arena->workspaces[i].log.length;
  return bytes;
}

void arena_take_log(Arena *arena, const Batch *batch, void *log) {
  size_t offsets[POOL_MAX_WORKERS], offset = 0;
  for (int i = 0; i < POOL_MAX_WORKERS; i++) {
    const Buffer *part = &arena->workspaces[i].log;
    if (part->length > 0) memcpy((char *)log + offset, part->bytes, part->length);
    offsets[i] = offset;
    offset += part->length;
  }
  for (int i = 0; i < batch->pairing_count; i++) {
    batch->pairings[i].log_at += offsets[batch->pairings[i].log];
    batch->pairings[i].log = 0;
  }
}
