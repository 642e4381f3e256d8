/* PUCT with a model whose opinions are scripted: what it ignores, and how it ends a game of Go. */
#include "search/puct.h"

#include <math.h>

#include "search/puct_ending.h"
#include "tests/core/testing.h"

enum { SIZE = 5, POINTS = SIZE * SIZE, BLACK_COLUMNS = 3 };

/* It holds that Black will own the three columns on the left and White the rest, which is 15 points
 * to 10 by area. It lists every point, even those that are occupied. */
typedef struct {
  Model model;
  double occupied_logit, pass_logit;
  int calls, cancel_at;
  unsigned symmetries; /* a bit for each that it has been asked to use */
  atomic_bool cancelled;
} Scripted;

static bool predict(Evaluator *evaluator, const Game *game, Prediction *prediction, Error *error) {
  (void)error;
  assert_false(go_game.over(game));
  Scripted *self = (Scripted *)evaluator->model;
  const GoPosition *position = go_position_of(game);
  self->symmetries |= 1U << evaluator->symmetry;
  if (++self->calls == self->cancel_at) atomic_store(&self->cancelled, true);
  double sign = puct_sign(position->status.to_play);
  for (int point = 0; point < POINTS; point++) {
    prediction->moves[point] = (Move)point;
    prediction->scores[point] = position->board.stone[point] == GO_EMPTY ? 0 : self->occupied_logit;
    prediction->ownership[point] = (float)(point % SIZE < BLACK_COLUMNS ? 3 * sign : -3 * sign);
  }
  prediction->moves[POINTS] = GO_PASS;
  prediction->scores[POINTS] = self->pass_logit;
  prediction->count = POINTS + 1;
  prediction->cells = POINTS;
  prediction->lead = sign * (5 - go_komi_by_area(position));
  prediction->value = prediction->lead;
  return true;
}

static const ModelType SCRIPTED = {
    .name = "scripted",
    .heads = MODEL_VALUE | MODEL_SCORES | MODEL_LOGITS | MODEL_OWNERSHIP,
    .predict = predict,
};

/* Black's wall on the third column, and White's on the fourth. A1 is point 0. */
static void start_walls(GoPosition *position, GoScoring scoring, double komi, Colour to_play) {
  start_game(position, (GoRules){.size = SIZE, .max_moves = 100, .komi = komi, .scoring = scoring});
  for (int row = 0; row < SIZE; row++) {
    go_position_set(position, row * SIZE + 2, BLACK);
    go_position_set(position, row * SIZE + 3, WHITE);
  }
  go_position_set_turn(position, to_play);
}

static bool run(Scripted *model, GoPosition *position, int visits, PuctResult *result) {
  model->model.type = &SCRIPTED;
  Evaluator evaluator = evaluator_start(&model->model, NULL);
  Puct settings = {.evaluator = &evaluator,
                   .visits = visits,
                   .batch = 4,
                   .threads = 1,
                   .c = 1,
                   .fpu = 0.2,
                   .temperature = 1,
                   .point = 0.02};
  Rng rng = rng_seeded(1);
  Error error = {0};
  Search search = {.game = &position->game,
                   .rng = &rng,
                   .memory = 1 << 20,
                   .cancelled = &model->cancelled,
                   .error = &error};
  PuctTree tree = {0};
  bool done = search_puct(&search, &settings, &tree, result);
  puct_tree_release(&tree);
  assert_int_equal(error.kind, done ? ERROR_NONE : ERROR_INTERRUPTED);
  return done;
}

/* The move must pass, or must not, with one visit or many and whatever the policy says of passing.
 */
static void assert_passes(GoPosition *position, bool passes) {
  for (int trial = 0; trial < 4; trial++) {
    Scripted model = {.pass_logit = trial % 2 ? 9 : -9};
    PuctResult result;
    assert_true(run(&model, position, trial / 2 ? 100 : 1, &result));
    assert_int_equal(result.found.move == GO_PASS, passes);
  }
}

static int count_claims(GoPosition *position, Colour colour) {
  Scripted model = {.model.type = &SCRIPTED};
  Evaluator evaluator = evaluator_start(&model.model, NULL);
  Error error;
  DeadClaim claim;
  Search search = {.game = &position->game, .error = &error};
  assert_true(puct_claim_dead(&search, &evaluator, colour, &claim));
  return claim.count;
}

static void an_illegal_moves_logit_changes_nothing(void **state) {
  (void)state;
  GoPosition position;
  start_walls(&position, GO_AREA, 4.5, BLACK);
  Scripted plain = {0}, wild = {.occupied_logit = 1000};
  PuctResult expected, found;
  assert_true(run(&plain, &position, 100, &expected));
  assert_true(run(&wild, &position, 100, &found));
  assert_int_equal(found.found.count, 16);
  assert_memory_equal(found.found.values, expected.found.values, 16 * sizeof(double));
  assert_int_equal(plain.symmetries, 255);
  go_game.release(&position.game);
}

static void cancelling_stops_it_within_a_batch(void **state) {
  (void)state;
  GoPosition position;
  start_walls(&position, GO_AREA, 4.5, BLACK);
  Scripted model = {.cancel_at = 100};
  PuctResult result;
  assert_false(run(&model, &position, 1000000, &result));
  assert_in_range(model.calls, 100, 105);
  go_game.release(&position.game);
}

static void by_area_it_ends_a_won_game_and_never_passes_one_away(void **state) {
  (void)state;
  GoPosition position;
  start_walls(&position, GO_AREA, 0.5, WHITE);
  play_legal(&position, GO_PASS);
  assert_passes(&position, true);

  /* With a dead white stone at A3, Black is behind as the board stands. */
  go_position_set(&position, 10, WHITE);
  assert_passes(&position, false);
  go_position_set_turn(&position, WHITE);
  play_legal(&position, GO_PASS);
  assert_passes(&position, false);
  play_legal(&position, GO_PASS);
  assert_int_equal(count_claims(&position, BLACK), 1);
  assert_int_equal(count_claims(&position, WHITE), 0);
  go_game.release(&position.game);
}

static void it_does_not_rest_a_win_on_its_own_dead_stones(void **state) {
  (void)state;
  GoPosition position;
  start_walls(&position, GO_AREA, 4.5, BLACK);
  go_position_set(&position, 10, WHITE);
  play_legal(&position, GO_PASS);
  Scripted model = {0};
  PuctResult result;
  assert_true(run(&model, &position, 1, &result));
  assert_int_not_equal(result.found.move, GO_PASS);
  go_game.release(&position.game);
}

static void it_passes_in_a_game_that_is_lost_and_settled(void **state) {
  (void)state;
  for (GoScoring scoring = GO_AREA; scoring <= GO_TERRITORY; scoring++) {
    GoPosition position;
    start_walls(&position, scoring, -20.5, BLACK);
    play_legal(&position, GO_PASS);
    assert_passes(&position, true);
    go_game.release(&position.game);
  }
}

static void by_territory_it_leaves_dead_stones_and_claims_them(void **state) {
  (void)state;
  GoPosition position;
  start_walls(&position, GO_TERRITORY, 5.5, BLACK);
  go_position_set(&position, 10, WHITE);
  assert_passes(&position, true);
  play_legal(&position, GO_PASS);
  assert_passes(&position, true);
  play_legal(&position, GO_PASS);
  assert_int_equal(count_claims(&position, BLACK), 1);
  assert_int_equal(count_claims(&position, WHITE), 1);
  go_game.release(&position.game);
}

/* The model is wrong: White's group on the left has two eyes, so no referee would take it off. */
static void by_territory_it_plays_on_if_the_referee_would_not_agree(void **state) {
  (void)state;
  GoPosition position;
  start_walls(&position, GO_TERRITORY, 5.5, BLACK);
  for (int row = 0; row < SIZE; row++) {
    go_position_set(&position, row * SIZE + 1, WHITE);
    if (row % 2) go_position_set(&position, row * SIZE, WHITE);
  }
  Scripted model = {.model.type = &SCRIPTED};
  Evaluator evaluator = evaluator_start(&model.model, NULL);
  Error error;
  bool risky = false;
  assert_true(puct_pass_is_risky(&(Search){.game = &position.game, .error = &error},
                                 &(Puct){.evaluator = &evaluator}, 1, &risky));
  assert_true(risky);
  go_game.release(&position.game);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(an_illegal_moves_logit_changes_nothing),
      cmocka_unit_test(cancelling_stops_it_within_a_batch),
      cmocka_unit_test(by_area_it_ends_a_won_game_and_never_passes_one_away),
      cmocka_unit_test(it_does_not_rest_a_win_on_its_own_dead_stones),
      cmocka_unit_test(it_passes_in_a_game_that_is_lost_and_settled),
      cmocka_unit_test(by_territory_it_leaves_dead_stones_and_claims_them),
      cmocka_unit_test(by_territory_it_plays_on_if_the_referee_would_not_agree),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
