/* The kernels against each other, and against the method read plainly in floating point. */
#include <math.h>

#include "models/blueprint/go_duel.h"
#include "models/blueprint/model.h"
#include "models/blueprint/operators.h"
#include "tests/core/models/compiled.h"

typedef struct {
  int size, hidden;
  double spread;
} Trial;

static Population *random_population(Trial trial, Rng *rng) {
  int points = trial.size * trial.size;
  PopulationShape shape = {points,       points,       200,        50,   2,
                           trial.hidden, trial.hidden, SEES_BOARD, false};
  Population *population = population_init(malloc(population_bytes(&shape)), &shape);
  for (int n = 0; n < shape.neurons; n++) population_renew_neuron(population, n, trial.spread, rng);
  for (int b = 0; b < shape.blueprints; b++) population_renew_blueprint(population, b, rng);
  return population;
}

static Evaluator compile(const Population *population, int blueprint, bool spare_eyes, Simd simd) {
  BlueprintFamily family;
  blueprint_family_init(&family, population, spare_eyes, simd);
  return evaluator_new(&family.family, blueprint);
}

static GoRules thesis_rules(int size) {
  return (GoRules){.size = size, .max_moves = 3 * size * size, .ko = GO_KO_SIMPLE};
}

static void sigmoid_is_close_to_the_real_one(void **state) {
  (void)state;
  for (int32_t sum = -50000; sum <= 50000; sum++) {
    double exact = 1 / (1 + exp(-(double)sum / NETWORK_ONE));
    assert_true(fabs((double)kernel_sigmoid(sum) / NETWORK_ONE - exact) < 0.0005);
    assert_in_range(kernel_sigmoid(sum), 0, NETWORK_ONE);
  }
}

/* When all sums and all weights of an output are equal, its logit shows the activation. */
static void kernels_compute_the_sigmoid(void **state) {
  enum { WIDTH = 32 };
  Simd simd = kernel_under_test(state);
  Rng rng = rng_seeded(5);
  Population *population = random_population((Trial){9, WIDTH, 1}, &rng);
  Evaluator evaluator = compile(population, 0, false, simd);
  const Blueprint *blueprint = (const Blueprint *)evaluator.model;
  Accumulator *accumulator = &((BlueprintScratch *)evaluator.scratch)->accumulator;
  memset(blueprint->network.output_rows, 0, WIDTH * sizeof(int16_t));
  for (int h = 0; h < WIDTH; h++) blueprint->network.output_rows[h] = LOGIT_POSITIVE;
  for (int32_t sum = -40000; sum <= 40000; sum++) {
    for (int h = 0; h < WIDTH; h++) accumulator->sums[h] = sum;
    int32_t logits[KERNEL_GROUP];
    int32_t logit =
        blueprint->kernel->evaluate(accumulator, (uint16_t[KERNEL_GROUP]){0}, 1, logits);
    assert_int_equal(logit, WIDTH * LOGIT_POSITIVE * kernel_sigmoid(sum));
  }
  evaluator_free(&evaluator);
  free(population);
}

/* One evaluator follows a game incrementally with a vector kernel; the other starts afresh at each
 * move, in scalar. */
static void compare_with_scalar(Simd simd, Trial trial, Rng *rng) {
  Population *population = random_population(trial, rng);
  Evaluator following = compile(population, 0, false, simd);
  Evaluator fresh = compile(population, 0, false, SIMD_SCALAR);
  GoPosition position;
  start_game(&position, thesis_rules(trial.size));
  for (int turn = 0; turn < 150 && !go_position_over(&position); turn++) {
    Prediction predictions[2];
    fresh = evaluator_start(fresh.model, fresh.scratch);
    blueprint_go_predict(&following, &position, &predictions[0]);
    blueprint_go_predict(&fresh, &position, &predictions[1]);
    assert_same_prediction(MODEL_SCORES, &predictions[0], &predictions[1]);
    assert_int_equal(blueprint_go_choose(&following, &position),
                     blueprint_go_choose(&fresh, &position));
    play_legal(&position, random_move(&position, rng));
  }
  go_game.release(&position.game);
  evaluator_free(&following);
  evaluator_free(&fresh);
  free(population);
}

static void kernels_agree_to_the_bit(void **state) {
  Simd simd = kernel_under_test(state);
  static const double spreads[] = {0.1, 0.4, 3, 60, 0};
  static const int sizes[] = {9, 2, 9, 5, 9, 19, 25};
  Rng rng = rng_seeded(1);
  for (int i = 0; i < 35; i++)
    compare_with_scalar(simd, (Trial){sizes[i % 7], 1 + 5 * i, spreads[i % 5]}, &rng);
  compare_with_scalar(simd, (Trial){3, NET_MAX_HIDDEN, 60}, &rng);
}

/* Zela 2013, chapter 5, with no regard for speed. */
static void plain_outputs(const Population *population, const GoPosition *position,
                          double *outputs) {
  int points = position->board.points;
  Colour me = position->status.to_play;
  for (int i = 0; i < population->sizes[0]; i++) {
    const uint16_t *labels = neuron_labels(population, population->references[i]);
    const float *weights = neuron_weights(population, population->references[i]);
    double sum = 0;
    for (int k = 0; k < population->shape.links; k++) {
      if (labels[k] >= points || position->board.stone[labels[k]] == GO_EMPTY) continue;
      Colour stone = position->board.stone[labels[k]];
      sum += weights[k] * (stone == me ? 1.0 : -1.0) *
             (position->status.last[stone] == labels[k] ? 10 : 1);
    }
    for (int k = 0; k < population->shape.links; k++)
      if (labels[k] >= points) outputs[labels[k] - points] += weights[k] / (1 + exp(-sum));
  }
}

static int plain_move(const GoPosition *position, const double *outputs) {
  int best = GO_PASS;
  for (int point = 0; point < position->board.points; point++)
    if (outputs[point] > 0 && outputs[point] >= outputs[best] &&
        !go_position_refusal(position, point, position->status.to_play))
      best = point;
  return best;
}

static void moves_match_floating_point_but_for_near_ties(void **state) {
  (void)state;
  Rng rng = rng_seeded(2);
  int moves = 0, different = 0;
  for (int game = 0; game < 240; game++) {
    Trial trial = {9, 24 + game % 77, game % 3 == 0 ? 0.1 : game % 3 == 1 ? 0.4 : 3};
    Population *population = random_population(trial, &rng);
    Evaluator player = compile(population, 0, false, simd_fastest());
    GoPosition position;
    for (start_game(&position, thesis_rules(9)); !go_position_over(&position); moves++) {
      double outputs[GO_SLOTS] = {0}; /* a pass is worth 0 */
      plain_outputs(population, &position, outputs);
      Move move = blueprint_go_choose(&player, &position);
      int wanted = plain_move(&position, outputs);
      different += move != wanted;
      assert_true(outputs[wanted] - outputs[move] < 0.005 * trial.spread);
      play_legal(&position, move);
    }
    go_game.release(&position.game);
    evaluator_free(&player);
    free(population);
  }
  print_message("%d of %d moves differ\n", different, moves);
  assert_true(moves > 10000 && different < moves / 500);
}

/* Every neuron is saturated on, and gives one point the largest weight there is. */
static void sums_never_wrap(void **state) {
  (void)state;
  Rng rng = rng_seeded(3);
  Population *population = random_population((Trial){2, NET_MAX_HIDDEN, 0}, &rng);
  for (int i = 0; i < 200 * 50; i++) {
    population->labels[i] = i % 2 ? 0 : 4 + 3;
    population->weights[i] = population_weight(1e300);
  }
  GoPosition position;
  start_game(&position, thesis_rules(2));
  play_legal(&position, 0);
  go_position_set_turn(&position, BLACK);
  for (Simd simd = SIMD_SCALAR; simd < SIMD_COUNT && simd_supported(simd); simd++) {
    Evaluator player = compile(population, 0, false, simd);
    Prediction prediction;
    blueprint_go_predict(&player, &position, &prediction);
    assert_int_equal(prediction.moves[2], 3);
    assert_true(fabs(prediction.scores[2] / (NET_MAX_HIDDEN * NETWORK_WEIGHT_LIMIT) - 1) < 0.01);
    evaluator_free(&player);
  }
  go_game.release(&position.game);
  free(population);
}

static void duel_matches_two_players(void **state) {
  (void)state;
  Rng rng = rng_seeded(4);
  for (int game = 0; game < 300; game++) {
    int size = game % 4 ? 9 : 2 + game % 13;
    Population *population = random_population((Trial){size, 10 + game % 90, 0.3}, &rng);
    Evaluator players[2];
    for (Colour colour = BLACK; colour <= WHITE; colour++)
      players[colour] = compile(population, colour, rng_below(&rng, 2), simd_fastest());
    GoRules rules = thesis_rules(size);
    rules.scoring = game % 5 ? GO_AREA : GO_TERRITORY;
    GoPosition position;
    start_game(&position, rules);
    for (int i = game % 3 * 25; i > 0 && !go_position_over(&position); i--)
      play_legal(&position, random_move(&position, &rng));

    Buffer log = {0};
    DuelResult result;
    const Model *const models[2] = {players[BLACK].model, players[WHITE].model};
    assert_true(blueprint_can_duel(&position.game));
    assert_true(blueprint_duel(models, &position.game, &log, &result));
    for (int i = 0; i < result.moves; i++) {
      Move move = blueprint_go_choose(&players[position.status.to_play], &position);
      assert_int_equal(move, ((const Move *)log.bytes)[i]);
      play_legal(&position, move);
    }
    assert_true(go_position_over(&position));
    double points[2];
    go_game.score(&position.game, points);
    assert_memory_equal(points, result.points, sizeof points);
    go_game.release(&position.game);
    buffer_release(&log);
    evaluator_free(&players[BLACK]);
    evaluator_free(&players[WHITE]);
    free(population);
  }
}

/* Each network meets every other twice, so that most openings are ones that it has met. */
static void remembered_replies_change_no_game(void **state) {
  (void)state;
  enum { PLAYERS = 12 };
  Rng rng = rng_seeded(6);
  Population *populations[PLAYERS];
  Evaluator players[PLAYERS];
  for (int i = 0; i < PLAYERS; i++) {
    populations[i] = random_population((Trial){4, 20, 0.3}, &rng);
    players[i] = compile(populations[i], 0, false, simd_fastest());
  }
  for (int game = 0; game < 2 * PLAYERS * PLAYERS; game++) {
    Evaluator *sides[2] = {&players[game % PLAYERS], &players[game / PLAYERS % PLAYERS]};
    GoPosition position;
    start_game(&position, thesis_rules(4));
    if (game % 7 == 0) go_position_set(&position, game % 16, BLACK);
    Buffer log = {0};
    DuelResult result;
    const Model *const models[2] = {sides[BLACK]->model, sides[WHITE]->model};
    assert_true(blueprint_duel(models, &position.game, &log, &result));
    for (int i = 0; i < result.moves; i++) {
      Move move = blueprint_go_choose(sides[position.status.to_play], &position);
      assert_int_equal(move, ((const Move *)log.bytes)[i]);
      play_legal(&position, move);
    }
    go_game.release(&position.game);
    buffer_release(&log);
  }
  for (int i = 0; i < PLAYERS; i++) {
    evaluator_free(&players[i]);
    free(populations[i]);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(sigmoid_is_close_to_the_real_one),
      KERNEL_TEST(kernels_compute_the_sigmoid, SIMD_SCALAR),
      KERNEL_TESTS(kernels_compute_the_sigmoid),
      KERNEL_TESTS(kernels_agree_to_the_bit),
      cmocka_unit_test(moves_match_floating_point_but_for_near_ties),
      cmocka_unit_test(sums_never_wrap),
      cmocka_unit_test(duel_matches_two_players),
      cmocka_unit_test(remembered_replies_change_no_game),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
