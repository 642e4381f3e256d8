/* The incremental board and its queries, against plain recounts, over random games. */
#include "games/go/pattern.h"
#include "games/go/tactics.h"
#include "tests/core/testing.h"

typedef void Check(GoPosition *position, Rng *rng);

static void on_random_games(Check *check) {
  static const int sizes[] = {2, 3, 4, 5, 6, 7, 9, 9, 9, 13, 25};
  Rng rng = rng_seeded(1);
  for (int game = 0; game < 66; game++) {
    int size = sizes[game % 11];
    GoPosition position;
    start_game(&position, (GoRules){.size = size,
                                    .max_moves = size < 25 || game == 10 ? 3 * size * size : 30,
                                    .ko = (GoKo)(game % 3),
                                    .suicide = game % 2});
    for (int turn = 0; !go_position_over(&position); turn++) {
      if (size < 13 || turn % 20 == 0) check(&position, &rng);
      play_legal(&position, random_move(&position, &rng));
    }
    go_game.release(&position.game);
  }
}

static void assert_invariants(const GoBoard *board) {
  int pseudo_liberties[GO_SLOTS] = {0}, sizes[GO_SLOTS] = {0}, empties = 0;
  for (int point = 0; point < board->points; point++) {
    int head = board->chain[point];
    sizes[head]++;
    for (int k = 0; k < 4; k++) {
      int beside = board->neighbours[point][k];
      pseudo_liberties[head] += board->stone[beside] == GO_EMPTY;
      bool joined = board->stone[point] != GO_EMPTY && board->stone[beside] == board->stone[point];
      assert_int_equal(board->chain[beside] == head, joined);
    }
    if (board->stone[point] != GO_EMPTY) continue;
    empties++;
    assert_int_equal(board->empties[board->slot[point]], point);
  }
  assert_int_equal(board->empty_count, empties);
  for (int head = 0; head < board->points; head++) {
    if (board->chain[head] != head) continue;
    GoSet ring = {0};
    assert_int_equal(board->pseudo_liberties[head], pseudo_liberties[head]);
    if (board->stone[head] != GO_EMPTY)
      assert_int_equal(go_chain_stones(board, head, &ring), sizes[head]);
  }
}

static void check_undo(GoPosition *position, Rng *rng) {
  GoPosition before;
  go_game.init(&before.game);
  assert_true(go_position_assign(&before, position));
  Move moves[2][GAME_MAX_CHOICES];
  int count = go_game.moves(&position->game, moves[0]), depth = 0;
  for (; depth < 3 && !go_position_over(position); depth++) {
    play_legal(position, random_move(position, rng));
    assert_invariants(&position->board);
  }
  for (; depth > 0; depth--) assert_true(go_position_undo(position));

  assert_invariants(&position->board);
  assert_invariants(&before.board);
  assert_memory_equal(position->board.stone, before.board.stone, before.board.points);
  assert_int_equal(go_position_hash(position), go_position_hash(&before));
  assert_int_equal(go_game.moves(&position->game, moves[1]), count);
  assert_memory_equal(moves[0], moves[1], count * sizeof(Move));
  go_game.release(&before.game);
}

static void undo_restores_everything(void **state) {
  (void)state;
  on_random_games(check_undo);
}

static void check_hash(GoPosition *position, Rng *rng) {
  (void)rng;
  GoPosition rebuilt;
  start_game(&rebuilt, position->rules);
  for (int point = 0; point < position->board.points; point++)
    go_position_set(&rebuilt, point, position->board.stone[point]);
  assert_int_equal(rebuilt.status.stones_hash, position->status.stones_hash);
  go_game.release(&rebuilt.game);
}

static void hash_depends_only_on_the_stones(void **state) {
  (void)state;
  on_random_games(check_hash);
}

static void check_predictions(GoPosition *position, Rng *rng) {
  const GoBoard *board = &position->board;
  Colour colour = (Colour)rng_below(rng, 2);
  int liberties[GO_MAX_POINTS], captures[GO_MAX_POINTS];
  go_liberties_after(board, colour, liberties);
  go_captures(board, colour, captures);
  for (int i = 0; i < board->empty_count; i++) {
    int point = board->empties[i];
    GoBoard after;
    GoSet set = {0};
    go_board_copy(&after, board);
    assert_int_equal(go_board_play(&after, point, colour), captures[point]);
    assert_int_equal(go_chain_liberties(&after, point, &set), liberties[point]);
    assert_true(go_keeps_liberties(board, point, colour, liberties[point]));
    assert_false(go_keeps_liberties(board, point, colour, liberties[point] + 1));
    assert_int_equal(go_board_suicide(board, point, colour), liberties[point] == 0);
  }
}

static void tactics_predict_what_playing_does(void **state) {
  (void)state;
  on_random_games(check_predictions);
}

static bool matches_plainly(const GoBoard *board, Colour colour, int point,
                            const GoPattern *pattern) {
  for (int c = 0; c < pattern->count; c++) {
    int x = point % board->size + pattern->cells[c].dx,
        y = point / board->size + pattern->cells[c].dy;
    int kind = GO_CELL_OFF_BOARD;
    if (x >= 0 && x < board->size && y >= 0 && y < board->size) {
      Colour stone = board->stone[y * board->size + x];
      kind = stone == colour ? GO_CELL_OWN : stone == NOBODY ? GO_CELL_EMPTY : GO_CELL_OPPOSING;
    }
    if (!(pattern->cells[c].allowed & kind)) return false;
  }
  return board->stone[point] == GO_EMPTY;
}

static void check_patterns(GoPosition *position, Rng *rng) {
  GoPattern patterns[4];
  for (int i = 0; i < 4; i++) {
    patterns[i] = (GoPattern){.label = i + 1, .count = 3};
    for (int c = 0; c < 3; c++)
      patterns[i].cells[c] =
          (GoCell){(int8_t)(rng_below(rng, 9) - 4), (int8_t)(rng_below(rng, 9) - 4),
                   (uint8_t)rng_below(rng, GO_CELL_KINDS)};
  }
  int labels[GO_MAX_POINTS];
  go_match_patterns(&position->board, position->status.to_play, patterns, 4, labels);
  for (int point = 0; point < position->board.points; point++) {
    int first = 0;
    for (int i = 3; i >= 0; i--)
      if (matches_plainly(&position->board, position->status.to_play, point, &patterns[i]))
        first = i + 1;
    assert_int_equal(labels[point], first);
  }
}

static void bit_planes_match_as_a_plain_scan_does(void **state) {
  (void)state;
  on_random_games(check_patterns);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(undo_restores_everything),
      cmocka_unit_test(hash_depends_only_on_the_stones),
      cmocka_unit_test(tactics_predict_what_playing_does),
      cmocka_unit_test(bit_planes_match_as_a_plain_scan_does),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
