/* The resnet's kernels against each other, in bfloat16 and in 8 bits. */
#include "tests/core/models/resnet_cases.h"

static void check_kernel(const Network *network, Simd simd, const Game *game, double scale) {
  assert_same_results(network, run(network, simd, game, scale),
                      run(network, SIMD_SCALAR, game, scale));
}

static Result *run_transposed(const Network *network, Simd simd, const Game *game) {
  Evaluator evaluator = compile(network, simd);
  evaluator.symmetry = BOARD_TRANSPOSE;
  Result *result = run_on(&evaluator, network, game, 1);
  evaluator_free(&evaluator);
  return result;
}

static void kernels_agree_to_the_bit(void **state) {
  Simd simd = kernel_under_test(state);
  for (const Case *c = CASES; c < CASES + CASE_COUNT; c++) {
    Network network = network_for(c);
    check_kernel(&network, simd, &c->board.game, 1);
    assert_same_results(&network, run_transposed(&network, simd, &c->board.game),
                        run_transposed(&network, SIMD_SCALAR, &c->board.game));
    network_free(&network);
  }
  /* Between them, these widths make tiles of every size. */
  for (int columns = 6; columns <= 8; columns++) {
    Case c = {1, 16 * (9 - columns), {{&OWNED[1]}, columns, 3, 1}};
    Network network = network_for(&c);
    check_kernel(&network, simd, &c.board.game, 1);
    network_free(&network);
  }
}

/* Some operands are flushed to 0 or clamped, and some products would otherwise be denormal. */
static void kernels_agree_on_extreme_numbers(void **state) {
  Simd simd = kernel_under_test(state);
  const double scales[][2] = {{1, 0x1p-46}, {1, 0x1p-120},  {0x1p-46, 1}, {0x1p-24, 0x1p-24},
                              {0x1p-64, 1}, {1000, 0x1p20}, {1e100, 1}};
  for (size_t i = 0; i < sizeof scales / sizeof *scales; i++) {
    Network network = network_for(&CASES[1]);
    scale_parameters(&network, scales[i][0]);
    check_kernel(&network, simd, &CASES[1].board.game, scales[i][1]);
    network_free(&network);
  }
}

static void check_int8_kernel(const Network *network, Simd simd, const Game *game) {
  Prediction got = predict_in_int8(network, simd, game);
  Prediction portable = predict_in_int8(network, SIMD_SCALAR, game);
  assert_same_prediction(network->design->type->heads, &got, &portable);
  assert_true(isfinite(got.value) && isfinite(got.lead));
}

static void int8_kernels_agree_to_the_bit(void **state) {
  Simd simd = kernel_under_test(state);
  const double scales[] = {1, 0, 0x1p-46, 1000, 1e100};
  for (const Case *c = CASES; c < CASES + CASE_COUNT; c++) {
    for (size_t i = 0; i < sizeof scales / sizeof *scales; i++) {
      Network network = network_for(c);
      scale_parameters(&network, scales[i]);
      check_int8_kernel(&network, simd, &c->board.game);
      network_free(&network);
    }
  }
}

/* With equal parameters, nearly every operand and weight is the greatest that there can be. */
static void the_greatest_int8_sums_are_exact(void **state) {
  const Game *game = &(Board){{&OWNED[1]}, 3, 3, 1}.game;
  Network network = network_new(1, 128, game);
  int embeddings = network.tensors[0].rows * network.tensors[0].columns;
  for (int i = 0; i < network.count; i++) network.parameters[i] = i < embeddings ? 0 : 0x1p-7;
  check_int8_kernel(&network, kernel_under_test(state), game);
  network_free(&network);
}

static void int8_is_near_bfloat16(void **state) {
  (void)state;
  for (const Case *c = CASES; c < CASES + CASE_COUNT; c++) {
    Network network = network_for(c);
    Result *exact = run(&network, simd_fastest(), &c->board.game, 1);
    Prediction got = predict_in_int8(&network, simd_fastest(), &c->board.game);
    double error = 0, size = 0;
    for (int i = 0; i < got.count; i++) {
      error += pow(got.scores[i] - exact->prediction.scores[i], 2);
      size += pow(exact->prediction.scores[i], 2);
    }
    assert_true(error > 0 && sqrt(error) < 0.04 * sqrt(size));
    assert_true(fabs(got.value - exact->prediction.value) < 0.03);
    free(exact);
    network_free(&network);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      KERNEL_TESTS(kernels_agree_to_the_bit),      KERNEL_TESTS(kernels_agree_on_extreme_numbers),
      KERNEL_TESTS(int8_kernels_agree_to_the_bit), KERNEL_TESTS(the_greatest_int8_sums_are_exact),
      cmocka_unit_test(int8_is_near_bfloat16),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
