/* What the model interface promises its callers in C, for every listed type that has parameters and
 * every listed game that it fits. tests/lua/models/conformance_spec.lua has the rest. */
#include <math.h>
#include <string.h>

#include "games/list.h"
#include "models/list.h"
#include "tests/core/models/compiled.h"

enum { BATCH = 5 };

typedef struct {
  Design *design;
  Genome *genome;
  const Game *games[BATCH];
} Subject;

static void *with_defaults(const Option *options, void *owner) {
  for (const Option *option = options; option && option->name; option++)
    if (!isnan(option->usual)) option_set(option, owner, option->usual);
  return owner;
}

/* An unfinished position, a few random moves into the game. */
static Game *new_position(const GameKind *kind, int moves, Rng *rng) {
  Game *game = calloc(1, kind->type->bytes);
  if (!game) abort();
  Error error;
  kind->type->init(game);
  with_defaults(kind->options, kind_rules(kind, game));
  assert_true(kind->start(game, kind, &error));
  for (; moves > 0; moves--) {
    Move legal[GAME_MAX_CHOICES];
    assert_true(
        game->type->play(game, legal[rng_below(rng, game_candidates(game, legal))], &error));
    if (game->type->over(game)) game->type->undo(game);
  }
  return game;
}

/* A game's type with none of the extras, like that of a game in Lua with only a grid and inputs. */
static GameType without_extras(GameType type) {
  type.board_layout = NULL;
  type.board_features = NULL;
  type.place = NULL;
  type.bitboards = NULL;
  type.successors = NULL;
  return type;
}

static void with_subject(const ModelType *type, const GameKind *kind, const GameType *as, Simd simd,
                         void (*check)(Subject *), int *checked) {
  Rng rng = rng_seeded(1);
  Subject subject = {.design = calloc(1, type->design_bytes)};
  if (!subject.design) abort();
  for (int i = 0; i < BATCH; i++) {
    Game *game = new_position(kind, 2 * i + i % 2, &rng);
    game->type = as;
    subject.games[i] = game;
  }
  *subject.design = (Design){type, simd};
  with_defaults(type->options, with_defaults(type->shape, subject.design));
  Error error;
  if ((!type->adapt || type->adapt(subject.design, subject.games[0], &error)) &&
      type->fits(subject.design, subject.games[0], &error)) {
    assert_true(!type->complete || type->complete(subject.design, &error));
    int count = type->parameter_count(subject.design);
    subject.genome = calloc(1, genome_bytes(count));
    if (!subject.genome) abort();
    subject.genome->count = count;
    genome_randomise(subject.genome, 0.3, &rng);
    check(&subject);
    ++*checked;
  }
  for (int i = 0; i < BATCH; i++) {
    kind->type->release((Game *)subject.games[i]);
    free((void *)subject.games[i]);
  }
  free(subject.genome);
  free(subject.design);
}

static void for_subjects(Simd simd, void (*check)(Subject *)) {
  for (const ModelType *const *type = model_types; *type; type++) {
    if (!(*type)->compile) continue;
    int checked = 0;
    for (const GameKind *const *kind = game_kinds; *kind; kind++)
      with_subject(*type, *kind, (*kind)->type, simd, check, &checked);
    const GameKind *othello = game_kind_named("othello");
    GameType plain = without_extras(*othello->type);
    with_subject(*type, othello, &plain, simd, check, &checked);
    assert_true(checked > 0);
  }
}

static Evaluator compile(const Subject *subject) {
  GenomeFamily family = family_of_list(subject->design, subject->genome->genes, 1);
  return evaluator_new(&family.family, 0);
}

static void predict_batch(const Subject *subject, Prediction predictions[BATCH]) {
  Evaluator evaluator = compile(subject);
  Error error;
  for (int i = 0; i < BATCH; i++)
    assert_true(evaluator_predict(&evaluator, subject->games[i], &predictions[i], &error));
  evaluator_free(&evaluator);
}

/* The positions are asked for again in reverse, and of the scalar kernel. */
static void check_batch(Subject *subject) {
  Prediction batch[BATCH], single;
  predict_batch(subject, batch);
  subject->design->simd = SIMD_SCALAR;
  Evaluator evaluator = compile(subject);
  for (int i = BATCH - 1; i >= 0; i--) {
    Error error;
    assert_true(evaluator_predict(&evaluator, subject->games[i], &single, &error));
    assert_same_prediction(subject->design->type->heads, &batch[i], &single);
  }
  evaluator_free(&evaluator);
}

static void no_prediction_depends_on_earlier_ones(void **state) {
  (void)state;
  for_subjects(SIMD_SCALAR, check_batch);
}

static void kernels_agree_to_the_bit(void **state) {
  for_subjects(kernel_under_test(state), check_batch);
}

static void rank_moves(const Subject *subject, Evaluator *evaluator, const GameType *as,
                       Prediction *ranking) {
  Game *game = (Game *)subject->games[0];
  const GameType *own = game->type;
  Error error;
  game->type = as;
  assert_true(evaluator_rank(evaluator, game, ranking, &error));
  game->type = own;
}

/* Through a whole game, against the scalar kernel without the game's fast paths. */
static void check_ranking(Subject *subject) {
  Game *game = (Game *)subject->games[0];
  if (!subject->design->type->value_successors || !game->type->successors) return;
  GameType plain = without_extras(*game->type);
  Evaluator fast = compile(subject);
  subject->design->simd = SIMD_SCALAR;
  Evaluator slow = compile(subject);
  for (Rng rng = rng_seeded(4); !game->type->over(game);) {
    Prediction found, expected;
    Error error;
    rank_moves(subject, &fast, game->type, &found);
    rank_moves(subject, &slow, &plain, &expected);
    assert_same_prediction(MODEL_SCORES, &found, &expected);
    assert_true(game->type->play(game, found.moves[rng_below(&rng, found.count)], &error));
  }
  evaluator_free(&fast);
  evaluator_free(&slow);
}

static void fast_paths_rank_moves_as_the_plain_way_does(void **state) {
  (void)state;
  for_subjects(SIMD_SCALAR, check_ranking);
  for_subjects(simd_fastest(), check_ranking);
}

/* The terms add up to the value, and a live parameter takes effect at once. */
static void check_terms(Subject *subject) {
  const ModelType *type = subject->design->type;
  if (!type->value_terms) return;
  Evaluator evaluator = compile(subject);
  double *parameters = type->live_parameters((Model *)evaluator.model);
  for (int i = 0; i < BATCH; i++) {
    ValueTerms terms;
    Prediction prediction;
    Error error;
    assert_true(type->value_terms(&evaluator, subject->games[i], &terms, &error));
    parameters[terms.list[0].parameter] += 1;
    double sum = 0;
    for (int k = 0; k < terms.count; k++)
      sum += terms.list[k].factor * parameters[terms.list[k].parameter];
    assert_true(evaluator_predict(&evaluator, subject->games[i], &prediction, &error));
    assert_true(fabs(sum - prediction.value) < 1e-9);
  }
  evaluator_free(&evaluator);
}

static void a_value_is_the_sum_of_its_terms(void **state) {
  (void)state;
  for_subjects(simd_fastest(), check_terms);
}

static void check_storing(Subject *subject) {
  const ModelType *type = subject->design->type;
  if (!type->store) return;
  Prediction before[BATCH], after[BATCH];
  predict_batch(subject, before);
  for (int i = 0; i < subject->genome->count; i++) {
    uint64_t stored = type->store(subject->genome->genes[i]);
    assert_int_equal(stored >> 4 * type->stored_bytes >> 4 * type->stored_bytes, 0);
    subject->genome->genes[i] = type->restore(stored);
  }
  predict_batch(subject, after);
  for (int i = 0; i < BATCH; i++) assert_same_prediction(type->heads, &before[i], &after[i]);
}

static void stored_parameters_predict_the_same(void **state) {
  (void)state;
  for_subjects(simd_fastest(), check_storing);
}

/* The loss is the sum of every predicted number times its slope. */
static double loss_of(const Subject *subject, const Prediction slopes[BATCH]) {
  unsigned heads = subject->design->type->heads;
  Prediction predictions[BATCH];
  predict_batch(subject, predictions);
  double loss = 0;
  for (int i = 0; i < BATCH; i++) {
    if (heads & MODEL_VALUE) loss += predictions[i].value * slopes[i].value;
    for (int k = 0; (heads & MODEL_SCORES) && k < predictions[i].count; k++)
      loss += predictions[i].scores[k] * slopes[i].scores[k];
    for (int k = 0; (heads & MODEL_OWNERSHIP) && k < predictions[i].cells; k++)
      loss += (double)predictions[i].ownership[k] * slopes[i].ownership[k];
  }
  return loss;
}

static void give_slopes(void *given, const Prediction *prediction, Prediction *slopes) {
  (void)prediction;
  *slopes = *(const Prediction *)given;
}

/* The nearest parameter that the type can tell from others. */
static double as_stored(const ModelType *type, double parameter) {
  return type->store ? type->restore(type->store(parameter)) : parameter;
}

/* A type may round as it computes, and that hides the effect of any one parameter. So a whole
 * tensor is moved at once: each parameter by a random step, uphill by the claimed gradient. */
static void check_tensor(Subject *subject, const Prediction slopes[BATCH], const float *gradient,
                         int first, int end) {
  const ModelType *type = subject->design->type;
  double *genes = subject->genome->genes, *saved = malloc((size_t)end * sizeof *saved);
  if (!saved) abort();
  memcpy(saved, genes, (size_t)end * sizeof *saved);
  double found = 0, expected = 0, reach = 0.02 / sqrt(sqrt(end - first));
  for (int side = -1; side <= 1; side += 2) {
    Rng rng = rng_seeded(3);
    for (int i = first; i < end; i++) {
      genes[i] = as_stored(type, saved[i] + side * copysign(reach * rng_float(&rng), gradient[i]));
      expected += side * genes[i] * gradient[i];
    }
    found += side * loss_of(subject, slopes);
  }
  memcpy(genes, saved, (size_t)end * sizeof *saved);
  free(saved);
  double tolerance = 1e-4 * fabs(expected);
  if (type->stored_bytes == sizeof(float)) tolerance = 0.003 * fabs(expected);
  if (type->stored_bytes == sizeof(uint16_t)) tolerance = 0.15 * fabs(expected) + 0.004;
  assert_true(fabs(found - expected) <= tolerance);
}

static void check_gradient(Subject *subject) {
  const ModelType *type = subject->design->type;
  if (!type->add_gradient) return;
  Rng rng = rng_seeded(2);
  Tensor tensors[MODEL_MAX_TENSORS];
  int tensor_count = type->tensors(subject->design, tensors), count = 0;
  for (const Tensor *tensor = tensors; tensor < tensors + tensor_count; tensor++)
    for (int i = 0; i < tensor->rows * tensor->columns; i++)
      subject->genome->genes[count++] = (tensor->hidden ? tensor->spread : 0.1) * rng_normal(&rng);
  assert_int_equal(count, subject->genome->count);

  Prediction slopes[BATCH];
  for (int i = 0; i < BATCH; i++) {
    slopes[i].value = rng_normal(&rng);
    for (int k = 0; k < GAME_MAX_CHOICES; k++) slopes[i].scores[k] = rng_normal(&rng);
    for (int k = 0; k < GAME_MAX_CELLS; k++) slopes[i].ownership[k] = (float)rng_normal(&rng);
  }
  float *gradient = calloc((size_t)subject->genome->count, sizeof *gradient);
  if (!gradient) abort();
  Evaluator evaluator = compile(subject);
  Error error;
  for (int i = 0; i < BATCH; i++)
    assert_true(type->add_gradient(&evaluator, subject->games[i], give_slopes, &slopes[i], gradient,
                                   &error));
  evaluator_free(&evaluator);

  for (int t = 0, first = 0; t < tensor_count; t++) {
    int end = first + tensors[t].rows * tensors[t].columns;
    check_tensor(subject, slopes, gradient, first, end);
    first = end;
  }
  free(gradient);
}

static void gradients_match_finite_differences(void **state) {
  (void)state;
  for_subjects(simd_fastest(), check_gradient);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(no_prediction_depends_on_earlier_ones),
      KERNEL_TESTS(kernels_agree_to_the_bit),
      cmocka_unit_test(fast_paths_rank_moves_as_the_plain_way_does),
      cmocka_unit_test(a_value_is_the_sum_of_its_terms),
      cmocka_unit_test(stored_parameters_predict_the_same),
      cmocka_unit_test(gradients_match_finite_differences),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
