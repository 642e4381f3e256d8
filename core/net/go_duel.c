#include "net/go_duel.h"

typedef struct {
  Mind minds[2];
  GoBoard board;
  int8_t inputs[GO_SLOTS]; /* as Black sees them; White sees their negatives */
  GoStatus status;
} Duel;

static inline void set_input(Duel *duel, int point, int value) {
  int by = value - duel->inputs[point];
  duel->inputs[point] = (int8_t)value;
  mind_change(&duel->minds[BLACK], point, by);
  mind_change(&duel->minds[WHITE], point, -by);
}

static void begin(Duel *duel, const GoPosition *start, const NetStyle styles[2]) {
  go_board_copy(&duel->board, &start->board);
  duel->status = start->status;
  mind_reset(&duel->minds[BLACK], styles[BLACK].network);
  mind_reset(&duel->minds[WHITE], styles[WHITE].network);
  for (int point = 0; point < start->board.points; point++) {
    int input = net_go_input(&start->board, start->status.last, BLACK, point);
    duel->inputs[point] = 0;
    if (input != 0) set_input(duel, point, input);
  }
}

static inline int choose(Duel *duel, const NetStyle *style, Colour colour) {
  const GoBoard *board = &duel->board;
  int32_t bids[GO_SLOTS];
  int32_t bid =
      style->kernel->evaluate(&duel->minds[colour], board->empties, board->empty_count, bids);
  for (; bid >= BID_POSITIVE; bid = net_go_next_bid(bids, board->empty_count, bid)) {
    int point = bid & BID_OUTPUT;
    if (point == board->ko || go_board_suicide(board, point, colour)) continue;
    if (!style->spare_eyes || !go_board_eye(board, point, colour)) return point;
  }
  return GO_PASS;
}

static inline void play(Duel *duel, int point, Colour colour) {
  GoStatus *status = &duel->status;
  int sign = colour == BLACK ? 1 : -1, previous = status->last[colour];
  if (duel->board.stone[previous] == colour) set_input(duel, previous, sign);
  status->last[colour] = (Move)point;
  if (point == GO_PASS) {
    duel->board.ko = GO_NOWHERE;
    status->passes++;
    return;
  }
  status->passes = 0;
  mind_prefetch(&duel->minds[BLACK], point);
  mind_prefetch(&duel->minds[WHITE], point);
  set_input(duel, point, sign * NET_GO_LAST_STONE);
  int captured = go_board_play(&duel->board, point, colour);
  status->prisoners[colour] += captured;
  for (int i = 0; i < captured; i++)
    set_input(duel, go_board_removed(&duel->board, captured)[i], 0);
}

int net_go_duel(const GoPosition *start, const NetStyle styles[2], Move *moves, double points[2]) {
  Duel duel;
  begin(&duel, start, styles);
  int count = 0, most = start->rules.max_moves - go_position_move_count(start);
  for (Colour colour = start->status.to_play; count < most && duel.status.passes < 2;
       colour = opponent_of(colour)) {
    int point = choose(&duel, &styles[colour], colour);
    play(&duel, point, colour);
    moves[count++] = (Move)point;
  }
  go_score(&start->rules, &duel.board, duel.status.prisoners, points);
  return count;
}
