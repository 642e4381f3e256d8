#include "games/go/playout.h"

#include "games/go/bit_playout.h"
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

static inline int play_out(GoBoard *board, Colour to_play, int max_moves, GoVeto *veto, Rng *rng,
                           Move *log) {
  int moves = 0;
  for (int passes = 0; passes < 2 && moves < max_moves; moves++, to_play = opponent_of(to_play)) {
    int point = go_draw_move(board, to_play, veto, rng);
    if (log) log[moves] = (Move)point;
    passes = go_playout_move(board, point, to_play, passes);
  }
  return moves;
}

GoPlayoutResult go_end_playout(const GoBoard *board, int moves, int *owned) {
  uint8_t owners[GO_SLOTS];
  GoPlayoutResult end = {.moves = moves};
  go_owners(board, owners);
  for (int point = 0; point < board->points; point++) {
    int sign = (owners[point] == BLACK) - (owners[point] == WHITE);
    end.lead += sign;
    if (owned) owned[point] += sign;
  }
  return end;
}

GoPlayoutResult go_light_playout(const GoBoard *start, Colour to_play, int max_moves, Rng *rng,
                                 Move *moves, int *owned) {
  if (start->size <= BITS_MAX_SIZE)
    return go_bit_playout(start, to_play, max_moves, rng, moves, owned);
  GoBoard board;
  go_board_copy(&board, start);
  return go_end_playout(&board, play_out(&board, to_play, max_moves, NULL, rng, moves), owned);
}

void go_careful_playout(GoBoard *board, Colour to_play, int max_moves, Rng *rng) {
  play_out(board, to_play, max_moves, is_bad_self_atari, rng, NULL);
}

int go_careful_move(GoBoard *board, Colour colour, Rng *rng) {
  return go_draw_move(board, colour, is_bad_self_atari, rng);
}
