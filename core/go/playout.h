/* Light playouts: uniformly random moves that spare the player's own eyes, under simple ko. */
#pragma once

#include "base/rng.h"
#include "go/board.h"

/* No playout needs more moves than this for each point of the board. */
enum { GO_PLAYOUT_SPAN = 3 };

typedef struct {
  int moves; /* passes included */
  int lead;  /* Black's area less White's, without komi */
} GoEnd;

/* Plays from `start` until both sides pass, or for `most` moves, which go into `moves`. Unless
 * `owned` is NULL, each of Black's points in it gains 1 and each of White's loses 1. */
GoEnd go_light_playout(const GoBoard *start, Colour to_play, int most, Rng *rng, Move *moves,
                       int *owned);

/* Plays a playout's move, and returns how many passes in a row there now are. */
static inline int go_playout_move(GoBoard *board, int point, Colour colour, int passes) {
  if (point != GO_PASS) {
    go_board_play(board, point, colour);
    return 0;
  }
  board->ko = GO_NOWHERE;
  return passes + 1;
}

/* Counts the board at the end of a playout of so many moves, likewise. */
GoEnd go_end_playout(const GoBoard *board, int moves, int *owned);

/* Whether a light playout may choose this empty point. */
bool go_playable(const GoBoard *board, int point, Colour colour);

/* A playout on the board itself, in which nobody puts a chain of their own in atari except to kill
 * with it, so seki stands. */
void go_careful_playout(GoBoard *board, Colour to_play, int most, Rng *rng);

/* One move of such a playout, not yet played; GO_PASS if there is none. */
int go_careful_move(GoBoard *board, Colour colour, Rng *rng);
