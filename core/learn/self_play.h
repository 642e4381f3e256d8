/* Games of a model against itself, recorded as episodes to learn from.
 *
 * A model with a value and logits plays with Gumbel search, and the policy to be learned is the
 * search's. Any other model just plays, and the policy to be learned is its move. Each game draws
 * on a stream of its own, so the episodes do not depend on the threads or the ranks.
 */
#pragma once

#include "base/parallel.h"
#include "search/gumbel.h"

typedef struct {
  Gumbel search;
  int opening;
  double epsilon; /* the position is searched, though its move is random */
  /* Once the expected result is further than `decided` from 0, little is left to learn but how to
   * finish. Only `decided_share` of such positions are searched and learned from. */
  double decided, decided_share;
} SelfPlay;

extern const Option self_play_options[];

/* One game. The caller sets `start` and zeroes the rest, and releases the buffers. */
typedef struct {
  const Game *start;
  Buffer bytes;  /* the episode */
  Buffer values; /* double: before each move, the expected result for Black; NaN if none is known */
  Buffer memos;  /* as episode.h describes them; empty if the game writes none, or long ones */
  int examples;  /* positions that are to be learned from */
  Colour winner;
  bool played; /* in this process */
} SelfPlayGame;

/* The model must fit every start. */
bool self_play(Executor *executor, const Model *model, const SelfPlay *settings, Rng rng,
               SelfPlayGame *games, int count, Error *error);
