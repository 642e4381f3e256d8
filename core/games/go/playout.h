/* Playouts with uniformly random moves, under simple ko. There are two playout policies here:
 * - A light playout never fills the mover's own eye.
 * - A careful playout also avoids self-atari, except as a sacrifice that kills, so a seki survives
 *   it.
 * heuristics.h and life_playout.h have two more. Nothing here allocates or keeps state, so threads
 * may run playouts from one starting board, each with its own Rng. */
#pragma once

#include "base/rng.h"
#include "games/go/board.h"
#include "games/go/playout_result.h"

/* No playout needs more moves than this for each point of the board. */
enum { GO_PLAYOUT_SPAN = 3 };

/* Plays a light playout from `start` until both sides pass, or for `max_moves` moves, and writes
 * the moves to `moves`. Unless `owned` is NULL, owned[point] gains 1 for each point that ends as
 * Black's, and loses 1 for each that ends as White's. */
GoPlayoutResult go_light_playout(const GoBoard *start, Colour to_play, int max_moves, Rng *rng,
                                 Move *moves, int *owned);

/* Plays one move of a playout. Takes the number of consecutive passes before the move, and returns
 * the number after it. */
static inline int go_playout_move(GoBoard *board, int point, Colour colour, int passes) {
  if (point != GO_PASS) {
    go_board_play(board, point, colour);
    return 0;
  }
  board->ko = GO_NOWHERE;
  return passes + 1;
}

/* Scores the final board of a playout that took `moves` moves, and updates `owned` as
 * go_light_playout does. */
GoPlayoutResult go_end_playout(const GoBoard *board, int moves, int *owned);

/* Whether a light playout may choose this empty point. */
bool go_playable(const GoBoard *board, int point, Colour colour);

/* Whether the chain through `stone` has a shape whose capture leaves only one eye. Those shapes are
 * compact: one stone touches all the rest, or closes a square with them. */
bool go_is_nakade(const GoBoard *board, int stone);

typedef bool GoVeto(const GoBoard *board, int point, Colour colour);

/* Draws a playable move that `veto`, if there is one, lets pass; GO_PASS if there is none. It is
 * rejection sampling without replacement: a rejected point is swapped behind the points that are
 * still to be drawn from, which keeps the draw uniform. */
static inline int go_draw_move(GoBoard *board, Colour colour, GoVeto *veto, Rng *rng) {
  for (int left = board->empty_count; left > 0; left--) {
    int slot = rng_below(rng, left);
    uint16_t point = board->empties[slot], last = board->empties[left - 1];
    if (go_playable(board, point, colour) && !(veto && veto(board, point, colour))) return point;
    board->empties[slot] = last;
    board->slot[last] = (uint16_t)slot;
    board->empties[left - 1] = point;
    board->slot[point] = (uint16_t)(left - 1);
  }
  return GO_PASS;
}

/* Plays a careful playout on `board` itself, which is left in the final position. */
void go_careful_playout(GoBoard *board, Colour to_play, int max_moves, Rng *rng);

/* Draws one move of a careful playout without playing it; GO_PASS if there is none. This may
 * reorder the board's list of empty points. */
int go_careful_move(GoBoard *board, Colour colour, Rng *rng);
