/* Go knowledge for Monte Carlo search: a playout policy in the manner of MoGo (Gelly, Wang, Munos
 * and Teytaud 2006), and priors for the moves in the tree. Both favour answers to an atari, and 3x3
 * patterns near the last move.
 *
 * These functions only read the board, but they write to the GoShapeCache, so each thread needs a
 * cache of its own. */
#pragma once

#include "games/go/playout.h"

/* Remembers, for each 3x3 neighbourhood that has been seen, whether it matches a pattern. The
 * caller owns the cache, and must zero it before the first use. */
struct GoShapeCache {
  uint8_t matches[1 << 16];
};

/* A policy whose move comes from the first of these rules that gives one:
 * 1. Capture or save a chain in atari, at or next to either side's last move.
 * 2. Match a 3x3 pattern on one of the eight points around the opponent's last move.
 * 3. Play a random move, as go_careful_move does. */
GoPolicy go_informed_move;

/* A move by the first two of those rules, or GO_PASS if they give none. */
GoPolicy go_local_move;

/* A slower policy for questions of life and death, in life_playout.c. */
GoPolicy go_life_move;

/* A prior on a move's value, as the number of virtual playouts won and lost. */
typedef struct {
  int won, lost;
} GoPrior;

/* The prior for a move of `colour` at `point`. `last` is the opponent's last move. Either may be a
 * pass. */
GoPrior go_prior(const GoBoard *board, int point, Colour colour, int last, GoShapeCache *shapes);
