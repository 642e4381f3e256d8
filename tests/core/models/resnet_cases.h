/* Boards of any shape, resnets for them, and both passes of one, for the tests of resnets. */
#pragma once

#include <math.h>
#include <string.h>

#include "base/board_features.h"
#include "models/list.h"
#include "tests/core/models/compiled.h"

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

static inline GameInfo board_info(const Game *game) {
  int cell_moves = ((const Board *)game)->cell_moves;
  return (GameInfo){.name = "board",
                    .symmetries = cell_moves == 1 ? 0xFF : 0,
                    .can_pass = cell_moves,
                    .pass = PASS};
}

static inline int board_moves(const Game *game, Move moves[GAME_MAX_CHOICES]) {
  const Board *board = (const Board *)game;
  int range = board->cell_moves ? board->columns * board->rows * board->cell_moves : LOOSE_MOVES;
  int count = 0;
  for (int move = 0; move < range; move++)
    if (move % 5 != 3) moves[count++] = (Move)move;
  return count;
}

static inline void board_features(const Game *game, BoardFeatures *features) {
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

static inline void board_owners(const Game *game, uint8_t owners[GAME_MAX_CELLS]) {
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

static inline void set_option(const Option *options, Design *design, const char *name,
                              double value) {
  while (strcmp(options->name, name) != 0) options++;
  option_set(options, design, value);
}

/* The parameters are as a file would hold them. They have the usual spreads, except that the biases
 * and the outputs' weights are large enough to matter. */
static inline Network network_new(int blocks, int channels, const Game *game) {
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

static inline Network network_for(const Case *c) {
  return network_new(c->blocks, c->channels, &c->board.game);
}

static inline void network_free(Network *network) {
  free(network->design);
  free(network->parameters);
}

/* The scratch memory is filled with NaNs, since it need not be cleared. */
static inline Evaluator compile(const Network *network, Simd simd) {
  network->design->simd = simd;
  GenomeFamily family = family_of_list(network->design, network->parameters, 1);
  Evaluator evaluator = evaluator_new(&family.family, 0);
  memset(evaluator.scratch, 0xFF, evaluator.model->scratch_bytes);
  return evaluator_start(evaluator.model, evaluator.scratch);
}

static inline Prediction predict(Evaluator *evaluator, const Game *game) {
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

static inline void give_slopes(void *context, const Prediction *prediction, Prediction *slopes) {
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

static inline Result *run_on(Evaluator *evaluator, const Network *network, const Game *game,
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

static inline Result *run(const Network *network, Simd simd, const Game *game, double scale) {
  Evaluator evaluator = compile(network, simd);
  Result *result = run_on(&evaluator, network, game, scale);
  evaluator_free(&evaluator);
  return result;
}

/* This frees both. */
static inline void assert_same_results(const Network *network, Result *a, Result *b) {
  assert_same_prediction(network->design->type->heads, &a->prediction, &b->prediction);
  assert_true(memcmp(a->gradient, b->gradient, (size_t)network->count * sizeof(float)) == 0);
  free(a);
  free(b);
}

static inline void scale_parameters(Network *network, double scale) {
  for (int i = 0; i < network->count; i++) network->parameters[i] *= scale;
}

static inline Prediction predict_in_int8(const Network *network, Simd simd, const Game *game) {
  set_option(network->design->type->options, network->design, "int8", true);
  Evaluator evaluator = compile(network, simd);
  Prediction prediction = predict(&evaluator, game);
  evaluator_free(&evaluator);
  set_option(network->design->type->options, network->design, "int8", false);
  return prediction;
}
