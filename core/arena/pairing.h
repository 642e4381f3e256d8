/* Playing one game of a batch, on one worker's thread. */
#pragma once

#include "arena/lineup.h"

/* What the arena keeps for one worker, from game to game. */
typedef struct {
  Buffer log; /* the moves of its games so far */
  ModelCache models;
  char padding[64]; /* keeps each worker's buffers on their own cache lines */
} Workspace;

struct Arena {
  Lineup lineup;
  Workspace workspaces[POOL_MAX_WORKERS];
};

/* Fills in the pairing's outcome and its place in the worker's log. False if the batch must fail.
 */
bool pairing_play(Arena *arena, Pairing *pairing, Worker *worker, Error *error);
