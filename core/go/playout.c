#include "go/playout.h"

#include "go/quick.h"
#include "go/score.h"
#include "go/tactics.h"

bool go_playable(const GoBoard *board, int point, Colour colour) {
  if (board->breaths[point] > 0) return true;
  return point != board->ko && !go_board_eye(board, point, colour) &&
         !go_board_suicide(board, point, colour);
}

/* Whether the move leaves its chain in atari, in a shape that would give its captor two eyes. The
 * shapes that would not are compact: one stone touches all the rest, or closes a square with them.
 */
static bool throws_away(const GoBoard *board, int point, Colour colour) {
  if (go_keeps_liberties(board, point, colour, 2)) return false;
  GoBoard after;
  go_board_copy(&after, board);
  if (go_board_play(&after, point, colour) > 0) return false;
  int size = after.chain_size[after.chain[point]], contacts = 0, most = 0;
  for (int n = size, stone = point; n > 0; n--, stone = after.next[stone]) {
    int touching = 0;
    for (int k = 0; k < 4; k++) touching += after.stone[after.neighbours[stone][k]] == colour;
    contacts += touching;
    most = touching > most ? touching : most;
  }
  int squares = contacts / 2 - size + 1;
  return size > 6 || most + squares < size - 1;
}

/* A refused point is swapped behind those still to be drawn from, which keeps the draw uniform. */
static inline int draw_move(GoBoard *board, Colour colour, bool careful, Rng *rng) {
  for (int left = board->empty_count; left > 0; left--) {
    int slot = rng_below(rng, left);
    uint16_t point = board->empties[slot], last = board->empties[left - 1];
    if (go_playable(board, point, colour) && !(careful && throws_away(board, point, colour)))
      return point;
    board->empties[slot] = last;
    board->slot[last] = (uint16_t)slot;
    board->empties[left - 1] = point;
    board->slot[point] = (uint16_t)(left - 1);
  }
  return GO_PASS;
}

static inline int play_out(GoBoard *board, Colour to_play, int most, bool careful, Rng *rng,
                           Move *log) {
  int moves = 0;
  for (int passes = 0; passes < 2 && moves < most; moves++, to_play = opponent_of(to_play)) {
    int point = draw_move(board, to_play, careful, rng);
    if (log) log[moves] = (Move)point;
    passes = go_playout_move(board, point, to_play, passes);
  }
  return moves;
}

GoEnd go_end_playout(const GoBoard *board, int moves, int *owned) {
  uint8_t owners[GO_SLOTS];
  GoEnd end = {.moves = moves};
  go_owners(board, owners);
  for (int point = 0; point < board->points; point++) {
    int sign = (owners[point] == BLACK) - (owners[point] == WHITE);
    end.lead += sign;
    if (owned) owned[point] += sign;
  }
  return end;
}

GoEnd go_light_playout(const GoBoard *start, Colour to_play, int most, Rng *rng, Move *moves,
                       int *owned) {
  if (start->size <= BITS_MAX_SIZE)
    return go_quick_playout(start, to_play, most, rng, moves, owned);
  GoBoard board;
  go_board_copy(&board, start);
  return go_end_playout(&board, play_out(&board, to_play, most, false, rng, moves), owned);
}

void go_careful_playout(GoBoard *board, Colour to_play, int most, Rng *rng) {
  play_out(board, to_play, most, true, rng, NULL);
}

int go_careful_move(GoBoard *board, Colour colour, Rng *rng) {
  return draw_move(board, colour, true, rng);
}
