/* Playouts for Monte Carlo. In Go they run on a bare board, and may use the game's own knowledge;
 * in any other game they are uniformly random. */
#pragma once

#include "base/buffer.h"
#include "go/game.h"
#include "go/instinct.h"
#include "search/search.h"

typedef struct {
  const Search *search;
  Buffer turns; /* Turn: the playout so far, from the root */
  GoPosition *go;
  GoShapes *shapes; /* for informed playouts and hunches; otherwise NULL */
  bool informed;
  double komi;         /* that makes a count by area agree with the game's own */
  int counted;         /* playouts that were finished */
  int owned[GO_SLOTS]; /* in Go, those in which Black ended up with the point, less White's */
} Simulator;

/* Release it even if this fails. */
bool simulator_start(Simulator *simulator, const Search *search, bool informed, bool hunches);
void simulator_release(Simulator *simulator);

static inline int simulator_length(const Simulator *simulator) {
  return (int)(simulator->turns.length / sizeof(Turn));
}

/* Plays a move on the search's game, as part of the playout. */
bool simulator_play(Simulator *simulator, Move move);

/* Plays on to the end and sets Black's result: 1, 1/2 or 0, or NaN if the search had to stop. The
 * moves are in `turns`, and some may have been played on the game. */
bool simulator_finish(Simulator *simulator, double *result);
