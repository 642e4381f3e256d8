/* Playouts, under simple ko. One loop plays them all, and a policy chooses the moves:
 * - A light playout has uniformly random moves, but never fills the mover's own eye.
 * - go_careful_move also avoids self-atari, except as a sacrifice that kills, so a seki survives
 * it. heuristics.h has two more policies. Nothing here allocates or keeps state, so threads may run
 * playouts from one starting board, each with its own GoPlayout. */
#pragma once

#include "base/rng.h"
#include "games/go/board.h"

/* No playout needs more moves than this for each point of the board. */
enum { GO_PLAYOUT_SPAN = 3 };

typedef struct GoShapeCache GoShapeCache; /* in heuristics.h */

typedef struct {
  Colour to_play; /* at the start */
  int max_moves;
  Rng *rng;
  Move *moves; /* has room for that many, and gets each */
  int *owned;  /* optional: gains 1 at each point that ends as Black's, and loses 1 at White's */
  /* For the policies of heuristics.h. `last` is each colour's latest move, and follows the play. */
  GoShapeCache *shapes;
  Move last[2];

  int count; /* of the moves that were played, passes included */
  int lead;  /* Black's area less White's at the end, without komi */
} GoPlayout;

/* Chooses a move, or GO_PASS. It may reorder the board's list of empty points. */
typedef int GoPolicy(GoBoard *board, Colour colour, const GoPlayout *playout);

GoPolicy go_careful_move;

/* Plays from `start` until both sides pass, or for `max_moves`. Without a policy it is light. */
void go_play_out(const GoBoard *start, GoPolicy *policy, GoPlayout *playout);

/* What that calls for a light playout on a board of up to BITS_MAX_SIZE. */
void go_bit_playout(const GoBoard *start, GoPlayout *playout);

/* Sets a playout's `lead` and adds to its `owned`, from its final board. */
void go_end_playout(const GoBoard *board, GoPlayout *playout);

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
