#include "models/blueprint/go_duel.h"

typedef struct {
  Accumulator accumulators[2];
  GoBoard board;
  int8_t inputs[GO_SLOTS]; /* as Black sees them; White sees their negatives */
  GoStatus status;
} Duel;

static inline void set_input(Duel *duel, int point, int value) {
  int by = value - duel->inputs[point];
  duel->inputs[point] = (int8_t)value;
  accumulator_change(&duel->accumulators[BLACK], point, by);
  accumulator_change(&duel->accumulators[WHITE], point, -by);
}

static void begin(Duel *duel, const GoPosition *start, const Blueprint *const players[2]) {
  go_board_copy(&duel->board, &start->board);
  duel->status = start->status;
  accumulator_reset(&duel->accumulators[BLACK], &players[BLACK]->network);
  accumulator_reset(&duel->accumulators[WHITE], &players[WHITE]->network);
  for (int point = 0; point < start->board.points; point++) {
    int input = blueprint_go_input(&start->board, start->status.last, BLACK, point);
    duel->inputs[point] = 0;
    if (input != 0) set_input(duel, point, input);
  }
}

static inline int choose(Duel *duel, const Blueprint *player, Colour colour) {
  const GoBoard *board = &duel->board;
  int32_t logits[GO_SLOTS];
  int32_t logit = player->kernel->evaluate(&duel->accumulators[colour], board->empties,
                                           board->empty_count, logits);
  for (; logit >= LOGIT_POSITIVE;
       logit = player->kernel->next_best(logits, board->empty_count, logit)) {
    int point = logit & LOGIT_TAG;
    if (point == board->ko || go_board_suicide(board, point, colour)) continue;
    if (!player->spare_eyes || !go_board_eye(board, point, colour)) return point;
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
  accumulator_prefetch(&duel->accumulators[BLACK], point);
  accumulator_prefetch(&duel->accumulators[WHITE], point);
  set_input(duel, point, sign * BLUEPRINT_LAST_STONE);
  int captured = go_board_play(&duel->board, point, colour);
  status->prisoners[colour] += captured;
  for (int i = 0; i < captured; i++)
    set_input(duel, go_board_removed(&duel->board, captured)[i], 0);
}

/* A network meets the same few openings again and again, and those moves have the most points to
 * weigh, so it remembers its replies. An opening is a 1 followed by its moves, and an entry is an
 * opening followed by the reply. An entry is one word, so threads need no lock. */
enum { MOVE_BITS = 10, REMEMBERED_MOVES = 5 };

static int recall_or_choose(Duel *duel, const Blueprint *player, Colour colour, uint64_t opening) {
  size_t slot = opening * RNG_STEP >> (64 - BLUEPRINT_REPLY_BITS);
  _Atomic uint64_t *entry = &((Blueprint *)player)->replies[slot];
  uint64_t known = atomic_load_explicit(entry, memory_order_relaxed);
  if (known >> MOVE_BITS == opening) return (int)(known % (1 << MOVE_BITS));
  int point = choose(duel, player, colour);
  atomic_store_explicit(entry, opening << MOVE_BITS | (uint64_t)point, memory_order_relaxed);
  return point;
}

static bool is_blank(const GoPosition *start) {
  return go_position_move_count(start) == 0 && start->status.to_play == BLACK &&
         start->board.empty_count == start->board.points;
}

bool blueprint_can_duel(const Game *start) {
  const GoPosition *position = go_position_of(start);
  return position && position->rules.ko == GO_KO_SIMPLE && !position->rules.suicide;
}

bool blueprint_duel(const Model *const models[2], const Game *game, Buffer *log,
                    DuelResult *result) {
  const GoPosition *start = (const GoPosition *)game;
  const Blueprint *const players[2] = {(const Blueprint *)models[BLACK],
                                       (const Blueprint *)models[WHITE]};
  Move *moves = buffer_reserve(log, (size_t)start->rules.max_moves * sizeof *moves);
  if (!moves) return false;

  Duel duel;
  begin(&duel, start, players);
  int count = 0, most = start->rules.max_moves - go_position_move_count(start);
  int remembered = is_blank(start) ? REMEMBERED_MOVES : 0;
  uint64_t opening = 1;
  for (Colour colour = start->status.to_play; count < most && duel.status.passes < 2;
       colour = opponent_of(colour)) {
    int point = count < remembered ? recall_or_choose(&duel, players[colour], colour, opening)
                                   : choose(&duel, players[colour], colour);
    opening = opening << MOVE_BITS | (uint64_t)point;
    play(&duel, point, colour);
    moves[count++] = (Move)point;
  }
  log->length += (size_t)count * sizeof *moves;
  result->moves = count;
  go_score(&start->rules, &duel.board, duel.status.prisoners, result->points);
  return true;
}
