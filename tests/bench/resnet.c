/* The speed of the resnet's kernels on Go, in CPU time.
 *
 *   make build/tests/bench/resnet && build/tests/bench/resnet [BLOCKS [CHANNELS [SIZE]]]
 *
 * The times include finding each position's features and moves. GFLOP/s counts the convolutions as
 * is usual, with two operations for each weight and cell, although the kernels skip most of the
 * products with cells off the board. A training sample counts as three such passes.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "games/go/game.h"
#include "models/list.h"

enum { POSITIONS = 64 };

typedef struct {
  Design *design;
  double *parameters;
  float *gradient;
  Model *model;
  Evaluator evaluator;
  const Game *games[POSITIONS];
} Bench;

static void *allocate(size_t bytes) {
  void *memory = aligned_alloc(MODEL_ALIGNMENT, model_round_up(bytes));
  if (!memory) abort();
  return memset(memory, 0, bytes);
}

/* The positions range from the empty board to one that is nearly full. */
static void make_positions(Bench *bench, int size) {
  static GoPosition positions[POSITIONS];
  Rng rng = rng_seeded(1);
  for (int i = 0; i < POSITIONS; i++) {
    Game *game = &positions[i].game;
    go_game.init(game);
    go_position_start(&positions[i], &(GoRules){.size = size, .komi = 7.5, .max_moves = 10000});
    for (int left = i * size * size / POSITIONS; left > 0; left--) {
      Move moves[GAME_MAX_CHOICES];
      Move move = moves[rng_below(&rng, game_candidates(game, moves))];
      Error error;
      if (move == GO_PASS || !go_game.play(game, move, &error)) break;
    }
    bench->games[i] = game;
  }
}

static void make_parameters(Bench *bench) {
  const ModelType *type = bench->design->type;
  size_t count = (size_t)type->parameter_count(bench->design);
  bench->gradient = allocate(count * sizeof(float));
  double *next = bench->parameters = allocate(count * sizeof(double));
  Tensor tensors[MODEL_MAX_TENSORS];
  Rng rng = rng_seeded(2);
  for (int t = 0, all = type->tensors(bench->design, tensors); t < all; t++)
    for (int i = 0; i < tensors[t].rows * tensors[t].columns; i++)
      *next++ = tensors[t].spread * rng_normal(&rng);
}

static void loss(void *context, const Prediction *prediction, Prediction *slopes) {
  (void)context;
  slopes->value = prediction->value - 1;
  for (int i = 0; i < prediction->count; i++) slopes->scores[i] = prediction->scores[i];
  for (int i = 0; i < prediction->cells; i++) slopes->ownership[i] = prediction->ownership[i];
}

/* Each of these three does some work, and counts how many times it did it. */

static int compile(Bench *bench) {
  bench->model->type = bench->design->type;
  bench->design->type->compile(bench->model, bench->design, bench->parameters);
  return 1;
}

static int predict(Bench *bench) {
  for (int i = 0; i < POSITIONS; i++) {
    Prediction prediction;
    Error error;
    bench->evaluator.symmetry = i;
    if (!evaluator_predict(&bench->evaluator, bench->games[i], &prediction, &error)) abort();
  }
  return POSITIONS;
}

static int train(Bench *bench) {
  for (int i = 0; i < POSITIONS; i++) {
    Error error;
    bench->evaluator.symmetry = i;
    if (!bench->design->type->add_gradient(&bench->evaluator, bench->games[i], loss, NULL,
                                           bench->gradient, &error))
      abort();
  }
  return POSITIONS;
}

static double cpu_microseconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
}

/* The best of as many tries as fit in a fifth of a second. */
static double microseconds_for(int (*work)(Bench *), Bench *bench) {
  double best = INFINITY, start = cpu_microseconds(), now = start;
  while (now < start + 2e5) {
    double before = now;
    int times = work(bench);
    now = cpu_microseconds();
    best = fmin(best, (now - before) / times);
  }
  return best;
}

static void set_up(Bench *bench, bool int8) {
  const Option *option = bench->design->type->options;
  while (strcmp(option->name, "int8") != 0) option++;
  option_set(option, bench->design, int8);
  bench->model = allocate(bench->design->type->model_bytes(bench->design));
  compile(bench);
  bench->evaluator = evaluator_start(bench->model, allocate(bench->model->scratch_bytes));
}

static void take_down(Bench *bench) {
  free(bench->evaluator.scratch);
  free(bench->model);
}

static void report(Bench *bench, Simd simd, double operations) {
  bench->design->simd = simd;
  set_up(bench, true);
  double quick = microseconds_for(predict, bench);
  take_down(bench);
  set_up(bench, false);
  double compiling = microseconds_for(compile, bench);
  double position = microseconds_for(predict, bench), sample = microseconds_for(train, bench);
  printf("%-10s %12.1f %8.1f %12.1f %12.1f %8.1f %12.1f\n", simd_name(simd), position,
         operations / position / 1e3, quick, sample, 3 * operations / sample / 1e3, compiling);
  take_down(bench);
}

int main(int argc, char **argv) {
  const ModelType *type = model_type_named("resnet");
  static Bench bench;
  bench.design = allocate(type->design_bytes);
  bench.design->type = type;
  long numbers[] = {4, 32, 9};
  for (int i = 1; i < argc && i <= 3; i++) numbers[i - 1] = strtol(argv[i], NULL, 10);
  long blocks = numbers[0], channels = numbers[1], size = numbers[2];

  bool valid = argc <= 4 && size >= 2 && size <= GO_MAX_SIZE;
  for (int i = 0; valid && i < 2; i++) {
    valid = numbers[i] >= type->shape[i].least && numbers[i] <= type->shape[i].most;
    if (valid) option_set(&type->shape[i], bench.design, numbers[i]);
  }
  Error error;
  if (!valid || !type->complete(bench.design, &error)) {
    (void)fprintf(stderr, "usage: %s [BLOCKS [CHANNELS [SIZE]]], such as 4 32 9\n", argv[0]);
    return 2;
  }
  make_positions(&bench, (int)size);
  if (!type->adapt(bench.design, bench.games[0], &error)) abort();
  make_parameters(&bench);

  printf("resnet:blocks=%ld,channels=%ld on %ldx%ld\n", blocks, channels, size, size);
  printf("%-10s %12s %8s %12s %12s %8s %12s\n", "kernel", "position/us", "GFLOP/s", "int8/us",
         "sample/us", "GFLOP/s", "compile/us");
  double operations = (double)(2 * blocks * size * size * 9 * channels * channels * 2);
  for (int simd = SIMD_COUNT - 1; simd >= SIMD_SCALAR; simd--)
    if (simd_supported(simd)) report(&bench, simd, operations);
  return 0;
}
