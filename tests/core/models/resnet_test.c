/* What a resnet computes, against a plain reference. */
#include "base/checksum.h"
#include "tests/core/models/resnet_cases.h"
#include "tests/core/models/resnet_reference.h"

static void start_go(GoPosition *position, int size, int moves) {
  Rng rng = rng_seeded(3);
  start_game(position, (GoRules){.size = size, .komi = 7.5, .max_moves = 1000});
  while (moves-- > 0) play_legal(position, random_move(position, &rng));
}

static Tape tape;

static void the_reference_gradient_matches_finite_differences(void **state) {
  (void)state;
  const Game *game = &(Board){{&OWNED[2]}, 3, 2, 2}.game;
  Network network = network_new(2, 16, game);
  Result *result = run(&network, simd_fastest(), game, 1);
  reference_forward(&tape, network.design, network.parameters, game, &result->slopes);
  reference_backward(&tape, &result->slopes);

  /* Each tensor is moved in a random direction. Forward passes leave the tape's slopes alone. */
  const double step = 1e-7;
  Rng rng = rng_seeded(4);
  for (int t = 0, first = 0; t < network.tensor_count; t++) {
    int end = first + network.tensors[t].rows * network.tensors[t].columns;
    reference_forward(&tape, network.design, network.parameters, game, &result->slopes);
    double before = reference_loss(&tape, &result->slopes), expected = 0;
    double *moved = malloc((size_t)network.count * sizeof *moved);
    if (!moved) abort();
    memcpy(moved, network.parameters, (size_t)network.count * sizeof *moved);
    for (; first < end; first++) {
      double direction = rng_float(&rng) - 0.5;
      moved[first] += step * direction;
      expected += tape.slope[first] * direction;
    }
    reference_forward(&tape, network.design, moved, game, &result->slopes);
    double slope = (reference_loss(&tape, &result->slopes) - before) / step;
    assert_true(expected != 0 && fabs(slope - expected) < 1e-4 * (1 + fabs(expected)));
    free(moved);
  }
  free(result);
  network_free(&network);
}

static void check_against_reference(const Network *network, const Game *game) {
  Result *result = run(network, simd_fastest(), game, 1);
  const Prediction *got = &result->prediction;
  reference_forward(&tape, network->design, network->parameters, game, got);
  reference_backward(&tape, &result->slopes);

  const double near = 0.015;
  assert_true(fabs(got->value - tape.value[tape.value_output]) < near);
  assert_true(fabs(got->lead - tape.value[tape.lead]) <= near * sqrt(got->cells));
  for (int i = 0; i < got->count; i++)
    assert_true(fabs(got->scores[i] - tape.value[tape.scores[i]]) < near);
  for (int i = 0; i < got->cells; i++)
    assert_true(fabs(got->ownership[i] - tape.value[tape.ownership[i]]) < near);

  /* Most of the error comes from the few ReLUs that rounding takes across 0. */
  for (int t = 0, i = 0; t < network->tensor_count; t++) {
    double error = 0, size = 0;
    for (int end = i + network->tensors[t].rows * network->tensors[t].columns; i < end; i++) {
      error += pow(result->gradient[i] - tape.slope[i], 2);
      size += pow(tape.slope[i], 2);
    }
    assert_true(sqrt(error) <= 0.1 * sqrt(size));
  }
  free(result);
}

static void both_passes_are_near_the_reference(void **state) {
  (void)state;
  for (const Case *c = CASES; c < CASES + CASE_COUNT; c++) {
    Network network = network_for(c);
    check_against_reference(&network, &c->board.game);
    network_free(&network);
  }
  /* The larger komi takes the lead beyond its clamp. */
  for (int komi = 0; komi <= 60; komi += 60) {
    GoPosition position;
    start_go(&position, 5, 13);
    position.rules.komi = komi;
    Network network = network_new(2, 16, &position.game);
    check_against_reference(&network, &position.game);
    network_free(&network);
    go_game.release(&position.game);
  }
}

static void huge_parameters_give_finite_numbers(void **state) {
  (void)state;
  const Game *game = &CASES[0].board.game;
  Network network = network_new(24, 16, game);
  scale_parameters(&network, 1e100);
  for (int all_positive = 0; all_positive < 2; all_positive++) {
    Result *result = run(&network, simd_fastest(), game, 1);
    const Prediction *got = &result->prediction;
    assert_true(isfinite(got->value) && isfinite(got->lead));
    for (int i = 0; i < got->count; i++) assert_true(isfinite(got->scores[i]));
    for (int i = 0; i < got->cells; i++) assert_true(isfinite(got->ownership[i]));
    for (int i = 0; i < network.count; i++) {
      assert_true(isfinite(result->gradient[i]));
      network.parameters[i] = 1e100;
    }
    free(result);
  }
  network_free(&network);
}

static void an_evaluator_takes_boards_of_any_size_in_any_order(void **state) {
  (void)state;
  const Board boards[] = {{{&OWNED[1]}, 32, 32, 1},  {{&OWNED[1]}, 3, 5, 1},
                          {{&OWNED[1]}, 5, 3, 1},    {{&OWNED[1]}, 1, 1, 1},
                          {{&OWNED[1]}, 1, 1024, 1}, {{&OWNED[1]}, 3, 5, 1}};
  Network network = network_new(1, 16, &boards[0].game);
  /* The fastest kernel may lay out its memory differently from the portable one. */
  for (int portable = 0; portable < 2; portable++) {
    Simd simd = portable ? SIMD_SCALAR : simd_fastest();
    Evaluator evaluator = compile(&network, simd);
    for (size_t i = 0; i < sizeof boards / sizeof *boards; i++)
      assert_same_results(&network, run_on(&evaluator, &network, &boards[i].game, 1),
                          run(&network, simd, &boards[i].game, 1));
    evaluator_free(&evaluator);
  }
  network_free(&network);
}

static Move turn_move(Move move, int symmetry) {
  return move == GO_PASS ? move : (Move)board_turn_cell(move, 5, 5, symmetry);
}

static void check_turned(const Prediction *seen, const Prediction *turned, int symmetry) {
  assert_true(seen->value == turned->value && seen->lead == turned->lead);
  for (int cell = 0; cell < 25; cell++)
    assert_true(seen->ownership[cell] == turned->ownership[turn_move((Move)cell, symmetry)]);
  assert_int_equal(seen->count, turned->count);
  assert_int_equal(seen->moves[seen->count - 1], GO_PASS);
  for (int i = 0; i < seen->count; i++) {
    int k = 0;
    while (k < turned->count && turned->moves[k] != turn_move(seen->moves[i], symmetry)) k++;
    assert_true(k < turned->count && seen->scores[i] == turned->scores[k]);
  }
}

/* The ninth move takes a ko, and the tenth is a pass. */
static void a_symmetry_shows_the_network_the_turned_position(void **state) {
  (void)state;
  const Move moves[] = {1, 2, 5, 8, 11, 12, 23, 6, 7, GO_PASS};
  for (int symmetry = 0; symmetry < 8; symmetry++) {
    GoPosition position, turned;
    start_go(&position, 5, 0);
    start_go(&turned, 5, 0);
    Network network = network_new(1, 16, &position.game);
    Evaluator evaluator = compile(&network, simd_fastest());
    for (int i = 0; i < 10; i++) {
      play_legal(&position, moves[i]);
      play_legal(&turned, turn_move(moves[i], symmetry));
      assert_int_equal(position.board.ko, i == 8 ? 6 : GO_NOWHERE);
      evaluator.symmetry = symmetry + 8 * i;
      Prediction seen = predict(&evaluator, &position.game);
      evaluator.symmetry = 0;
      Prediction direct = predict(&evaluator, &turned.game);
      check_turned(&seen, &direct, symmetry);
    }
    evaluator_free(&evaluator);
    network_free(&network);
    go_game.release(&position.game);
    go_game.release(&turned.game);
  }
}

static void moves_are_drawn_from_the_softmax(void **state) {
  (void)state;
  enum { DRAWS = 1000 };
  Board board = {{&UNOWNED[0]}, 1, 1, 0};
  Network network = network_new(1, 16, &board.game);
  for (int tenths = 0; tenths <= 2; tenths += 2) {
    double temperature = tenths / 10.0;
    set_option(network.design->type->options, network.design, "temperature", temperature);
    Evaluator evaluator = compile(&network, simd_fastest());
    Prediction policy = predict(&evaluator, &board.game);
    int drawn[LOOSE_MOVES] = {0};
    Rng rng = rng_seeded(6);
    for (int i = 0; i < DRAWS; i++) {
      Move move;
      Error error;
      assert_true(evaluator_choose(&evaluator, &board.game, &rng, &move, &error));
      drawn[move]++;
    }
    for (int i = 0; i < policy.count; i++) {
      double odds = 0; /* of all the moves, against this one */
      for (int k = 0; k < policy.count; k++)
        odds += exp((policy.scores[k] - policy.scores[i]) / (temperature + 1e-9));
      assert_true(fabs(drawn[policy.moves[i]] - DRAWS / odds) <= 25 * tenths);
    }
    evaluator_free(&evaluator);
  }
  network_free(&network);
}

static uint64_t checksum_of(const Network *network, const Game *game, int symmetry) {
  Evaluator evaluator = compile(network, simd_fastest());
  evaluator.symmetry = symmetry;
  Result *result = run_on(&evaluator, network, game, 1);
  const Prediction *got = &result->prediction;
  uint64_t sums[] = {checksum(&got->value, sizeof got->value),
                     checksum(&got->lead, sizeof got->lead),
                     checksum(got->scores, (size_t)got->count * sizeof *got->scores),
                     checksum(got->ownership, (size_t)got->cells * sizeof *got->ownership),
                     checksum(result->gradient, (size_t)network->count * sizeof(float))};
  free(result);
  evaluator_free(&evaluator);
  return checksum(sums, sizeof sums);
}

/* Trained networks can be recreated from their seeds only for as long as these hold. */
static void the_bits_are_pinned(void **state) {
  (void)state;
  uint64_t sums[CASE_COUNT];
  for (int i = 0; i < CASE_COUNT; i++) {
    Network network = network_for(&CASES[i]);
    sums[i] = checksum_of(&network, &CASES[i].board.game, 5);
    network_free(&network);
  }
  assert_int_equal(checksum(sums, sizeof sums), UINT64_C(0xc8ad21f58790799b));

  GoPosition position;
  start_go(&position, 9, 41);
  Network network = network_new(4, 32, &position.game);
  assert_int_equal(checksum_of(&network, &position.game, 6), UINT64_C(0x870bd68cabe411c1));
  Prediction quick = predict_in_int8(&network, simd_fastest(), &position.game);
  assert_int_equal(checksum(quick.scores, (size_t)quick.count * sizeof *quick.scores),
                   UINT64_C(0xccd567c2b0e4fc0b));
  network_free(&network);
  go_game.release(&position.game);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_reference_gradient_matches_finite_differences),
      cmocka_unit_test(both_passes_are_near_the_reference),
      cmocka_unit_test(huge_parameters_give_finite_numbers),
      cmocka_unit_test(an_evaluator_takes_boards_of_any_size_in_any_order),
      cmocka_unit_test(a_symmetry_shows_the_network_the_turned_position),
      cmocka_unit_test(moves_are_drawn_from_the_softmax),
      cmocka_unit_test(the_bits_are_pinned),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
