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
typedef struct {
  uint8_t matches[1 << 16];
} GoShapeCache;

/* Chooses a playout's next move. `last` holds each colour's latest move. */
typedef int GoPolicy(GoBoard *board, Colour colour, const Move last[2], GoShapeCache *shapes,
                     Rng *rng);

/* Like go_light_playout, with the moves of a policy. */
static inline GoPlayoutResult go_policy_playout(GoPolicy *policy, const GoBoard *start,
                                                Colour to_play, const Move last[2], int max_moves,
                                                GoShapeCache *shapes, Rng *rng, Move *moves,
                                                int *owned) {
  GoBoard board;
  go_board_copy(&board, start);
  Move latest[2] = {last[BLACK], last[WHITE]};
  int count = 0;
  for (int passes = 0; passes < 2 && count < max_moves; to_play = opponent_of(to_play)) {
    int point = policy(&board, to_play, latest, shapes, rng);
    moves[count++] = latest[to_play] = (Move)point;
    passes = go_playout_move(&board, point, to_play, passes);
  }
  return go_end_playout(&board, count, owned);
}

/* A playout in which each move comes from the first of these rules that gives one:
 * 1. Capture or save a chain in atari, at or next to either side's last move.
 * 2. Match a 3x3 pattern on one of the eight points around the opponent's last move.
 * 3. Play a random move, as go_careful_move does. */
GoPlayoutResult go_informed_playout(const GoBoard *start, Colour to_play, const Move last[2],
                                    int max_moves, GoShapeCache *shapes, Rng *rng, Move *moves,
                                    int *owned);

/* A move by the first two of those rules, or GO_PASS if they give none. */
int go_local_move(const GoBoard *board, Colour colour, const Move last[2], GoShapeCache *shapes,
                  Rng *rng);

/* A prior on a move's value, as the number of virtual playouts won and lost. */
typedef struct {
  int won, lost;
} GoPrior;

/* The prior for a move of `colour` at `point`. `last` is the opponent's last move. Either may be a
 * pass. */
GoPrior go_prior(const GoBoard *board, int point, Colour colour, int last, GoShapeCache *shapes);
