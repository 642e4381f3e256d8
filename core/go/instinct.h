/* What a Go player does without thinking: answers an atari, and keeps shape near the last move. It
 * informs playouts in the manner of MoGo (Gelly, Wang, Munos and Teytaud 2006), and gives priors.
 */
#pragma once

#include "go/playout.h"

/* Remembers the verdict on each 3x3 neighbourhood once it has been met. Start it zeroed. */
typedef struct {
  uint8_t verdicts[1 << 16];
} GoShapes;

/* Like go_light_playout, but a move is urgent, or else good shape beside the last one, or else
 * careful. `last` is each side's latest move. */
GoEnd go_informed_playout(const GoBoard *start, Colour to_play, const Move last[2], int most,
                          GoShapes *shapes, Rng *rng, Move *moves, int *owned);

/* A guess at a move's worth, as so many playouts won and lost. */
typedef struct {
  int won, lost;
} GoHunch;

/* `point` may be a pass, and so may `last`, the opponent's move. */
GoHunch go_hunch(const GoBoard *board, int point, Colour colour, int last, GoShapes *shapes);
