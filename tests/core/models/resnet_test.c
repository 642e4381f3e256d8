/* The resnet against a plain reference, and its kernels against each other. */
#include <string.h>

#include "base/checksum.h"
#include "models/list.h"
#include "tests/core/models/compiled.h"
#include "tests/core/models/resnet_reference.h"

/* A position with random features, on a board of any shape. */
typedef struct {
  Game game;
  int columns, rows, cell_moves;
} Board;

enum { FEATURES = 23, LOOSE_MOVES = 7, PASS = 60000 };

/* By the moves on a cell. */
static const BoardLayout LAYOUTS[] = {
    {.features = FEATURES, .cell_moves = 0, .other_moves = LOOSE_MOVES, .symmetries = 1},
    {.features = FEATURES, .cell_moves = 1, .other_moves = 1, .symmetries = 8},
    {.features = FEATURES, .cell_moves = 2, .other_moves = 1, .symmetries = 1},
    {.features = FEATURES, .cell_moves = 3, .other_moves = 1, .symmetries = 1}};

static GameInfo board_info(const Game *game) {
  int cell_moves = ((const Board *)game)->cell_moves;
  return (GameInfo){.name = "board",
                    .symmetries = cell_moves == 1 ? 0xFF : 0,
                    .can_pass = cell_moves,
                    .pass = PASS};
}

static int board_moves(const Game *game, Move moves[GAME_MAX_CHOICES]) {
  const Board *board = (const Board *)game;
  int range = board->cell_moves ? board->columns * board->rows * board->cell_moves : LOOSE_MOVES;
  int count = 0;
  for (int move = 0; move < range; move++)
    if (move % 5 != 3) moves[count++] = (Move)move;
  return count;
}

static void board_features(const Game *game, BoardFeatures *features) {
  const Board *board = (const Board *)game;
  Rng rng = rng_seeded(5);
  int cells = board->columns * board->rows;
  features->columns = board->columns;
  features->rows = board->rows;
  for (int i = 0; i < BOARD_NUMBERS; i++) features->numbers[i] = (float)(rng_float(&rng) - 0.5);
  features->bonus = 1.5F;
  features->count = 5 * cells + 2;
  for (int i = 0; i < features->count; i++) {
    features->entries[i].cell = i < 2 ? BOARD_EVERYWHERE : (uint16_t)rng_below(&rng, cells);
    features->entries[i].feature = (uint16_t)rng_below(&rng, FEATURES);
  }
}

static void board_owners(const Game *game, uint8_t owners[GAME_MAX_CELLS]) {
  (void)game;
  memset(owners, NOBODY, GAME_MAX_CELLS);
}

#define TYPE(cell_moves, find_owners)                                                              \
  {                                                                                                \
    .moves = board_moves, .info = board_info, .board_layout = &LAYOUTS[cell_moves],                \
    .board_features = board_features, .owners = (find_owners)                                      \
  }
#define TYPES(find_owners)                                                                         \
  { TYPE(0, find_owners), TYPE(1, find_owners), TYPE(2, find_owners), TYPE(3, find_owners) }
static const GameType OWNED[] = TYPES(board_owners), UNOWNED[] = TYPES(NULL);

typedef struct {
  int blocks, channels;
  Board board;
} Case;

/* Between them, these take every count of panels, and boards with and without a middle. */
static const Case CASES[] = {
    {2, 16, {{&OWNED[1]}, 5, 5, 1}},    {2, 32, {{&OWNED[1]}, 4, 3, 1}},
    {1, 48, {{&UNOWNED[3]}, 3, 4, 3}},  {1, 64, {{&OWNED[1]}, 2, 2, 1}},
    {3, 32, {{&UNOWNED[0]}, 1, 1, 0}},  {1, 80, {{&OWNED[2]}, 1, 3, 2}},
    {1, 16, {{&UNOWNED[0]}, 11, 1, 0}}, {1, 16, {{&OWNED[1]}, 9, 8, 1}},
    {1, 128, {{&OWNED[1]}, 2, 1, 1}},
};
enum { CASE_COUNT = sizeof CASES / sizeof *CASES };

typedef struct {
  Design *design;
  int count, tensor_count;
  Tensor tensors[MODEL_MAX_TENSORS];
  double *parameters;
} Network;

static void set_option(const Option *options, Design *design, const char *name, double value) {
  while (strcmp(options->name, name) != 0) options++;
  option_set(options, design, value);
}

/* The parameters are as a file would hold them. They have the usual spreads, except that the biases
 * and the outputs' weights are large enough to matter. */
static Network network_new(int blocks, int channels, const Game *game) {
  const ModelType *type = model_type_named("resnet");
  Network network = {.design = calloc(1, type->design_bytes)};
  if (!network.design) abort();
  *network.design = (Design){type, simd_fastest()};
  set_option(type->shape, network.design, "blocks", blocks);
  set_option(type->shape, network.design, "channels", channels);
  Error error;
  assert_true(type->adapt(network.design, game, &error));
  network.count = type->parameter_count(network.design);
  network.tensor_count = type->tensors(network.design, network.tensors);
  double *next = network.parameters = calloc((size_t)network.count, sizeof(double));
  if (!next) abort();
  Rng rng = rng_seeded(1);
  for (const Tensor *t = network.tensors; t < network.tensors + network.tensor_count; t++) {
    double reach = sqrt(3) * (t->hidden ? t->spread : 0.15);
    for (int i = 0; i < t->rows * t->columns; i++)
      *next++ = type->restore(type->store(reach * (2 * rng_float(&rng) - 1)));
  }
  assert_int_equal(next - network.parameters, network.count);
  return network;
}

static Network network_for(const Case *c) {
  return network_new(c->blocks, c->channels, &c->board.game);
}

static void network_free(Network *network) {
  free(network->design);
  free(network->parameters);
}

/* The scratch memory is filled with NaNs, since it need not be cleared. */
static Evaluator compile(const Network *network, Simd simd) {
  network->design->simd = simd;
  GenomeFamily family = family_of_list(network->design, network->parameters, 1);
  Evaluator evaluator = evaluator_new(&family.family, 0);
  memset(evaluator.scratch, 0xFF, evaluator.model->scratch_bytes);
  return evaluator_start(evaluator.model, evaluator.scratch);
}

static Prediction predict(Evaluator *evaluator, const Game *game) {
  Prediction prediction;
  Error error;
  assert_true(evaluator_predict(evaluator, game, &prediction, &error));
  return prediction;
}

/* Both passes, for a loss with random slopes. */
typedef struct {
  double scale; /* of the slopes */
  Prediction prediction, slopes;
  float gradient[];
} Result;

static void give_slopes(void *context, const Prediction *prediction, Prediction *slopes) {
  Result *result = context;
  Rng rng = rng_seeded(0);
  result->prediction = *slopes = *prediction;
  slopes->value = result->scale * 4 * (1 + rng_float(&rng));
  for (int i = 0; i < slopes->count; i++)
    slopes->scores[i] = result->scale * (rng_float(&rng) - 0.5);
  for (int i = 0; i < slopes->cells; i++)
    slopes->ownership[i] = (float)(result->scale * (rng_float(&rng) - 0.5));
  result->slopes = *slopes;
}

static Result *run_on(Evaluator *evaluator, const Network *network, const Game *game,
                      double scale) {
  Result *result = calloc(1, sizeof *result + (size_t)network->count * sizeof(float));
  if (!result) abort();
  result->scale = scale;
  Error error;
  assert_true(network->design->type->add_gradient(evaluator, game, give_slopes, result,
                                                  result->gradient, &error));
  Prediction alone = predict(evaluator, game);
  assert_same_prediction(network->design->type->heads, &alone, &result->prediction);
  return result;
}

static Result *run(const Network *network, Simd simd, const Game *game, double scale) {
  Evaluator evaluator = compile(network, simd);
  Result *result = run_on(&evaluator, network, game, scale);
  evaluator_free(&evaluator);
  return result;
}

/* This frees both. */
static void assert_same_results(const Network *network, Result *a, Result *b) {
  assert_same_prediction(network->design->type->heads, &a->prediction, &b->prediction);
  assert_true(memcmp(a->gradient, b->gradient, (size_t)network->count * sizeof(float)) == 0);
  free(a);
  free(b);
}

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

static void scale_parameters(Network *network, double scale) {
  for (int i = 0; i < network->count; i++) network->parameters[i] *= scale;
}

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

static Prediction predict_in_int8(const Network *network, Simd simd, const Game *game) {
  set_option(network->design->type->options, network->design, "int8", true);
  Evaluator evaluator = compile(network, simd);
  Prediction prediction = predict(&evaluator, game);
  evaluator_free(&evaluator);
  set_option(network->design->type->options, network->design, "int8", false);
  return prediction;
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
      KERNEL_TESTS(kernels_agree_to_the_bit),
      KERNEL_TESTS(kernels_agree_on_extreme_numbers),
      KERNEL_TESTS(int8_kernels_agree_to_the_bit),
      KERNEL_TESTS(the_greatest_int8_sums_are_exact),
      cmocka_unit_test(int8_is_near_bfloat16),
      cmocka_unit_test(huge_parameters_give_finite_numbers),
      cmocka_unit_test(an_evaluator_takes_boards_of_any_size_in_any_order),
      cmocka_unit_test(a_symmetry_shows_the_network_the_turned_position),
      cmocka_unit_test(moves_are_drawn_from_the_softmax),
      cmocka_unit_test(the_bits_are_pinned),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
