/* The loss and the optimiser. */
#include "base/maths.h"
#include "base/softmax.h"
#include "learn/episode.h"
#include "learn/loss.h"
#include "learn/optimiser.h"
#include "tests/core/models/compiled.h"

static void quick_exp_and_tanh_are_close(void **state) {
  (void)state;
  for (int i = -4000; i <= 4000; i++) {
    float x = (float)i / 100;
    assert_true(fabs(softmax_weight(fabsf(x)) / exp(-fabs((double)x)) - 1) < 1e-5);
    assert_true(fabs(maths_tanh(x) - tanh((double)x)) < 1e-4);
  }
}

/* Black owns all of a 2x2 board. The target is 3/4 for A1 and 1/4 for the pass, and the model does
 * not list B2, which the episode also gives a share. */
static void slopes_are_predictions_less_targets_for_the_mover(void **state) {
  (void)state;
  GoPosition position;
  start_game(&position, (GoRules){.size = 2, .max_moves = 9});
  play_legal(&position, 0);
  Buffer episode = {0};
  Error error;
  assert_true(episode_add_owners(&episode, &position.game, &error));
  assert_true(
      episode_add_move(&episode, 0, (Move[]){0, 3, GO_PASS}, (float[]){0.6F, 0.2F, 0.2F}, 3));
  assert_int_equal(episode_count_moves(episode.bytes, episode.length, &position.game), 1);
  for (size_t length = 0; length < episode.length; length++)
    assert_true(episode_count_moves(episode.bytes, length, &position.game) <= 0);

  Prediction prediction = {.count = 2, .moves = {GO_PASS, 0}, .cells = 4}, slopes;
  Target target = {episode.bytes, episode_first_move(episode.bytes), 0.5F};
  for (Colour mover = BLACK; mover <= WHITE; mover++) {
    Losses losses = {0};
    double sign = mover == BLACK ? 1 : -1;
    loss_find_slopes(&target, mover, (LossWeights){2, 4}, &prediction, &slopes, &losses);
    assert_float_equal(slopes.scores[0], 0.25, 1e-4);
    assert_float_equal(slopes.scores[1], -0.25, 1e-4);
    assert_float_equal(losses.policy, log(2), 1e-4);
    assert_float_equal(slopes.value, -0.98 * sign, 1e-4);
    assert_float_equal(slopes.ownership[3], -0.98 * sign, 1e-4);
  }
  buffer_release(&episode);
  go_game.release(&position.game);
}

enum { ROWS = 144, COLUMNS = 16, COUNT = ROWS * COLUMNS };

/* One step from zeros at a rate of 1, for a gradient whose columns differ tenfold in size. */
static void step_once(bool hidden, Simd simd, double weights[COUNT]) {
  static double average[COUNT], momentum[COUNT], variance[COUNT];
  float gradient[COUNT];
  Rng rng = rng_seeded(1);
  for (int i = 0; i < COUNT; i++) {
    weights[i] = average[i] = momentum[i] = variance[i] = 0;
    gradient[i] = (float)rng_normal(&rng) * (i % 2 ? 10 : 1);
  }
  Buffer scratch = {0};
  assert_true(optimiser_step(&(Optimiser){50, 1, 0, 0},
                             &(OptimiserState){weights, average, momentum, variance},
                             &(Tensor){ROWS, COLUMNS, hidden, 0}, 0, gradient, 1, simd, &scratch));
  buffer_release(&scratch);
}

static void muons_step_is_nearly_orthonormal_and_adams_is_a_sign(void **state) {
  (void)state;
  double weights[COUNT];
  step_once(true, SIMD_SCALAR, weights);
  for (int a = 0; a < COLUMNS; a++) {
    for (int b = 0; b < COLUMNS; b++) {
      double product = 0;
      for (int row = 0; row < COUNT; row += COLUMNS) product += weights[row + a] * weights[row + b];
      assert_true(a == b ? product > 0.45 && product < 1.45 : fabs(product) < 0.4);
    }
  }
  step_once(false, SIMD_SCALAR, weights);
  for (int i = 0; i < COUNT; i++) assert_float_equal(fabs(weights[i]), 1, 1e-3);
}

static void muon_gives_the_same_bits(void **state) {
  double plain[COUNT], fast[COUNT];
  step_once(true, kernel_under_test(state), fast);
  step_once(true, SIMD_SCALAR, plain);
  assert_memory_equal(plain, fast, sizeof plain);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(quick_exp_and_tanh_are_close),
      cmocka_unit_test(slopes_are_predictions_less_targets_for_the_mover),
      cmocka_unit_test(muons_step_is_nearly_orthonormal_and_adams_is_a_sign),
      KERNEL_TESTS(muon_gives_the_same_bits),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
