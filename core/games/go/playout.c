#include "games/go/playout.h"

#include "games/go/bits.h"
#include "games/go/score.h"
#include "games/go/tactics.h"

bool go_playable(const GoBoard *board, int point, Colour colour) {
  if (board->pseudo_liberties[point] > 0) return true;
  return point != board->ko && !go_board_eye(board, point, colour) &&
         !go_board_suicide(board, point, colour);
}

bool go_is_nakade(const GoBoard *board, int stone) {
  Colour colour = board->stone[stone];
  int size = board->chain_size[board->chain[stone]], contacts = 0, max_degree = 0;
  for (int n = size; n > 0; n--, stone = board->next[stone]) {
    int touching = 0;
    for (int k = 0; k < 4; k++) touching += board->stone[board->neighbours[stone][k]] == colour;
    contacts += touching;
    if (touching > max_degree) max_degree = touching;
  }
  int squares = contacts / 2 - size + 1;
  return size <= 6 && max_degree + squares >= size - 1;
}

/* Whether the move is a self-atari in a shape whose capture would give the opponent two eyes. */
static bool is_bad_self_atari(const GoBoard *board, int point, Colour colour) {
  if (go_keeps_liberties(board, point, colour, 2)) return false;
  GoBoard after;
  go_board_copy(&after, board);
  return go_board_play(&after, point, colour) == 0 && !go_is_nakade(&after, point);
}

int go_careful_move(GoBoard *board, Colour colour, const GoPlayout *playout) {
  return go_draw_move(board, colour, is_bad_self_atari, playout->rng);
}

void go_end_playout(const GoBoard *board, GoPlayout *playout) {
  uint8_t owners[GO_SLOTS];
  go_owners(board, owners);
  int lead = 0, *owned = playout->owned;
  for (int point = 0; point < board->points; point++) {
    int sign = (owners[point] == BLACK) - (owners[point] == WHITE);
    lead += sign;
    if (owned) owned[point] += sign;
  }
  playout->lead = lead;
}

void go_play_out(const GoBoard *start, GoPolicy *policy, GoPlayout *playout) {
  if (!policy && start->size <= BITS_MAX_SIZE) {
    go_bit_playout(start, playout);
    return;
  }
  GoBoard board;
  go_board_copy(&board, start);
  Colour colour = playout->to_play;
  int count = 0;
  for (int passes = 0; passes < 2 && count < playout->max_moves; colour = opponent_of(colour)) {
    int point =
        policy ? policy(&board, colour, playout) : go_draw_move(&board, colour, NULL, playout->rng);
    playout->moves[count++] = playout->last[colour] = (Move)point;
    if (point == GO_PASS) {
      board.ko = GO_NOWHERE;
      passes++;
    } else {
      go_board_play(&board, point, colour);
      passes = 0;
    }
  }
  playout->count = count;
  go_end_playout(&board, playout);
}
