/* Playouts for Monte Carlo. A user's hook chooses their moves if there is one. Otherwise the game
 * plays itself out if it knows how, and failing that the moves are uniformly random. */
#pragma once

#include "search/search.h"

/* One search's playouts, one after another. */
typedef struct {
  const Search *search;
  Buffer turns;            /* Turn: the present playout so far, from the root */
  const GamePlayouts *own; /* the game's; may be NULL */
  void *state;             /* what its `open` made */
} Playout;

/* Release it even if this fails. */
bool playout_open(Playout *playout, const Search *search, bool informed, bool game_priors);
void playout_release(Playout *playout);

static inline int playout_length(const Playout *playout) {
  return (int)(playout->turns.length / sizeof(Turn));
}

/* Plays a move on the search's game, as part of the playout. */
bool playout_play(Playout *playout, Move move);

/* Plays on to the end and sets Black's result: 1, 1/2 or 0, or NaN if the search had to stop. The
 * moves are in `turns`, and some may have been played on the game. */
bool playout_finish(Playout *playout, double *result);
