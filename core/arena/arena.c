#include "arena/arena.h"

#include <stdlib.h>
#include <string.h>

#include "arena/pairing.h"

struct Arena {
  Pool *pool;
  Lineup lineup;
  Workspace workspaces[POOL_MAX_WORKERS];
};

/* What the threads of a batch share. */
typedef struct {
  Arena *arena;
  const Batch *batch;
  Work work;
  atomic_bool failed;
  Error *error; /* written by the thread that first sets `failed` */
} Progress;

Arena *arena_create(void) {
  Arena *arena = calloc(1, sizeof *arena);
  if (arena) arena->pool = pool_create();
  if (arena && arena->pool) return arena;
  free(arena);
  return NULL;
}

void arena_destroy(Arena *arena) {
  if (!arena) return;
  pool_destroy(arena->pool);
  for (int i = 0; i < POOL_MAX_WORKERS; i++) workspace_release(&arena->workspaces[i]);
  lineup_release(&arena->lineup);
  free(arena);
}

Pool *arena_pool(const Arena *arena) { return arena->pool; }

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
  long size = 1 + batch->pairing_count / batch->threads / 512;
  /* Models that are compiled on demand tend to meet two or four times running, and one thread
   * should play all of those games, so that they are compiled just once. */
  const Family *family = batch->entrants[BLACK][0].family;
  return family && family->on_demand ? (size + 3) / 4 * 4 : size;
}

static void play_pairings(void *context, int worker) {
  Progress *progress = context;
  const Batch *batch = progress->batch;
  Arena *arena = progress->arena;
  Claim claim = {0};
  Error error;
  for (; !atomic_load(&progress->failed) && !atomic_load(batch->cancelled); claim.first++) {
    if (claim.first >= claim.end) claim = work_claim(&progress->work, claim_size(batch));
    if (claim.first >= claim.end) return;
    Pairing *pairing = nth_pairing(batch, claim.first);
    Workspace *workspace = &arena->workspaces[worker];
    pairing->in_share =
        (batch->play_elsewhere &&
         batch->play_elsewhere(batch->host, &arena->lineup, pairing, worker, workspace)) ||
        pairing_play(&arena->lineup, pairing, worker, workspace, &error);
    if (!pairing->in_share && !atomic_exchange(&progress->failed, true)) *progress->error = error;
  }
}

bool arena_play(Arena *arena, const Batch *batch, Error *error) {
  Progress progress = {.arena = arena,
                       .batch = batch,
                       .work = {.count = batch->pairing_count, .dealer = batch->dealer},
                       .error = error};
  for (int i = 0; i < POOL_MAX_WORKERS; i++) {
    arena->workspaces[i].log.length = 0;
    model_cache_empty(&arena->workspaces[i].models);
  }
  if (!lineup_plan(&arena->lineup, batch, error)) return false;

  int threads = batch->threads < batch->pairing_count ? batch->threads : batch->pairing_count;
  pool_run(arena->pool, threads, play_pairings, &progress);
  if (atomic_load(batch->cancelled)) return error_interrupted(error);
  return !atomic_load(&progress.failed);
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
