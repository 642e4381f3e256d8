#include "go/playout.h"

static bool playable(const GoBoard *board, int point, Colour colour) {
  if (board->breaths[point] > 0) return true;
  return point != board->ko && !go_board_eye(board, point, colour) &&
         !go_board_suicide(board, point, colour);
}

/* A refused point is swapped behind those still to be drawn from, which keeps the draw uniform. */
static int draw_move(GoBoard *board, Colour colour, Rng *rng) {
  for (int left = board->empty_count; left > 0; left--) {
    int slot = rng_below(rng, left);
    uint16_t point = board->empties[slot], last = board->empties[left - 1];
    if (playable(board, point, colour)) return point;
    board->empties[slot] = last;
    board->slot[last] = (uint16_t)slot;
    board->empties[left - 1] = point;
    board->slot[point] = (uint16_t)(left - 1);
  }
  return GO_PASS;
}

int go_playout(GoBoard *board, Colour to_play, int most, Rng *rng) {
  int moves = 0;
  for (int passes = 0; passes < 2 && moves < most; moves++, to_play = opponent_of(to_play)) {
    int point = draw_move(board, to_play, rng);
    if (point == GO_PASS) {
      board->ko = GO_NOWHERE;
      passes++;
    } else {
      go_board_play(board, point, to_play);
      passes = 0;
    }
  }
  return moves;
}
