/* Light playouts: uniformly random moves that spare the player's own eyes, under simple ko. */
#pragma once

#include "base/rng.h"
#include "go/board.h"

/* Plays until both sides pass, or for `most` moves, and returns how many were made, passes
 * included. */
int go_playout(GoBoard *board, Colour to_play, int most, Rng *rng);

/* The same, but nobody puts a chain of their own in atari except to kill with it, so seki stands.
 */
int go_careful_playout(GoBoard *board, Colour to_play, int most, Rng *rng);
