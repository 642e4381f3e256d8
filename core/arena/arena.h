/* Batches of games on all cores.
 *
 * An entrant is either a member of a family of models, which the arena plays itself, or any
 * other agent, for which the arena asks its caller, the host, for a Player. Each game draws on
 * a stream of its own, branched from the batch's by the game's number, so the results do not depend
 * on how many threads there are or which thread took which game.
 *
 * An Arena plays one batch at a time, and keeps its memory between them. Zeroed, it is empty, and
 * its owner releases it.
 */
#pragma once

#include "arena/lineup.h"

/* What the arena keeps for one worker, from game to game. */
typedef struct {
  Buffer log; /* the moves of its games so far */
  ModelCache models;
  char padding[64]; /* keeps each worker's buffers on their own cache lines */
} Workspace;

struct Arena {
  const Batch *batch; /* that is being played */
  Buffer models;      /* the memory of its lineup */
  Workspace workspaces[POOL_MAX_WORKERS];
};

void arena_release(Arena *arena);

/* Gives an outcome to every pairing that is dealt to this process, or fails. */
bool arena_play(Arena *arena, const Batch *batch, Error *error);

/* Plays one game of that batch on the worker's thread, and fills in its outcome and its place in
 * the worker's log. False if the batch must fail. */
bool arena_play_pairing(Arena *arena, Pairing *pairing, Worker *worker, Error *error);

/* After a batch: the size of its log of moves, and a copy of that log, to which each `log_at` then
 * refers. */
size_t arena_log_bytes(const Arena *arena);
void arena_take_log(Arena *arena, const Batch *batch, void *log);
