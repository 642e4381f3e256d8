/* Playouts, replayed on the plain board. Small boards take the way through bits, and large ones
 * not. */
#include <string.h>

#include "games/go/bits.h"
#include "games/go/heuristics.h"
#include "games/go/score.h"
#include "tests/core/testing.h"

enum { MOST = 3 * GO_MAX_POINTS };

static bool sound(const GoBoard *board, int point, Colour colour) {
  return board->stone[point] == GO_EMPTY && point != board->ko &&
         !go_board_eye(board, point, colour) && !go_board_suicide(board, point, colour);
}

static void replay(const GoPosition *start, const Move *moves, GoPlayout end, const int *owned,
                   bool passes_only_if_forced) {
  GoBoard board;
  go_board_copy(&board, &start->board);
  for (int i = 0; i < end.count; i++) {
    Colour colour = (Colour)(start->status.to_play ^ (i & 1));
    if (moves[i] != GO_PASS) {
      assert_true(sound(&board, moves[i], colour));
      go_board_play(&board, moves[i], colour);
      continue;
    }
    for (int point = 0; point < board.points && passes_only_if_forced; point++)
      assert_false(sound(&board, point, colour));
    board.ko = GO_NOWHERE;
  }
  GoCount count = go_count(&board);
  assert_int_equal(end.lead, count.stones[BLACK] + count.territory[BLACK] - count.stones[WHITE] -
                                 count.territory[WHITE]);
  uint8_t owners[GO_SLOTS];
  go_owners(&board, owners);
  for (int point = 0; point < board.points; point++)
    assert_int_equal(owned[point], (owners[point] == BLACK) - (owners[point] == WHITE));
}

static void playouts_make_sound_moves_and_count_the_end(void **state) {
  (void)state;
  static GoShapeCache shapes;
  Rng rng = rng_seeded(2);
  for (int size = GO_MIN_SIZE; size <= BITS_MAX_SIZE + 2; size++) {
    GoPosition position;
    start_game(&position,
               (GoRules){.size = size, .ko = GO_KO_SIMPLE, .max_moves = 2 * size * size});
    while (!go_position_over(&position)) {
      Move moves[MOST];
      int owned[GO_SLOTS] = {0}, most = rng_below(&rng, 4) ? MOST : rng_below(&rng, 20);
      Colour colour = position.status.to_play;
      const Move *last = position.status.last;
      const GoPlayout fresh = {
          colour, most, &rng, moves, owned, &shapes, .last = {last[BLACK], last[WHITE]}};
      GoPlayout end = fresh;
      go_play_out(&position.board, NULL, &end);
      assert_true(end.count == most ||
                  (moves[end.count - 1] == GO_PASS && moves[end.count - 2] == GO_PASS));
      replay(&position, moves, end, owned, true);
      memset(owned, 0, sizeof owned);
      end = fresh;
      go_play_out(&position.board, go_informed_move, &end);
      replay(&position, moves, end, owned, false);
      play_legal(&position, random_move(&position, &rng));
    }
    go_game.release(&position.game);
  }
}

static void every_sound_move_is_as_likely(void **state) {
  (void)state;
  enum { EACH = 400, FIVE_DEVIATIONS = 100 };
  Rng rng = rng_seeded(3);
  GoPosition position;
  start_game(&position, (GoRules){.size = BITS_MAX_SIZE, .ko = GO_KO_SIMPLE, .max_moves = 130});
  for (; !go_position_over(&position); play_legal(&position, random_move(&position, &rng))) {
    if (go_position_move_count(&position) % 40 != 0) continue;
    Colour colour = position.status.to_play;
    int counts[GO_SLOTS] = {0}, choices = 0;
    for (int point = 0; point < position.board.points; point++)
      choices += sound(&position.board, point, colour);
    for (int i = 0; i < EACH * choices; i++) {
      Move move = 0;
      go_play_out(&position.board, NULL, &(GoPlayout){colour, 1, &rng, .moves = &move});
      counts[move]++;
    }
    for (int point = 0; point < position.board.points; point++)
      if (sound(&position.board, point, colour))
        assert_in_range(counts[point], EACH - FIVE_DEVIATIONS, EACH + FIVE_DEVIATIONS);
  }
  go_game.release(&position.game);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(playouts_make_sound_moves_and_count_the_end),
      cmocka_unit_test(every_sound_move_is_as_likely),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
