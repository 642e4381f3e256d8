/* Playing one game of a batch, on one worker's thread. */
#pragma once

#include "arena/lineup.h"

/* One worker's memory, which it keeps from game to game. Zeroed, it is empty. */
struct Workspace {
  Buffer log; /* the moves of its games so far */
  Buffer position, evaluators[2];
  ModelCache models;
  char padding[64]; /* keeps each worker's buffers on their own cache lines */
};

/* Fills in the pairing's outcome and its place in the workspace's log. False if the batch must
 * fail. */
bool pairing_play(const Lineup *lineup, Pairing *pairing, int worker, Workspace *workspace,
                  Error *error);

void workspace_release(Workspace *workspace);
