/* Linear neurons that see Go's features: each fast path against the plain way. */
#include <math.h>

#include "models/blueprint/local/linear.h"
#include "models/blueprint/local/model.h"
#include "models/blueprint/model.h"
#include "models/blueprint/operators.h"
#include "tests/core/models/compiled.h"
#include "tests/core/models/go_positions.h"

static Population *random_population(int rows, uint64_t seed) {
  PopulationShape shape = {
      local_input_count(SEES_FEATURES), rows, 20, 200, 1, 12, 12, SEES_FEATURES, true};
  Population *population = population_init(malloc(population_bytes(&shape)), &shape);
  Rng rng = rng_seeded(seed);
  for (int n = 0; n < shape.neurons; n++) population_renew_neuron(population, n, 1, &rng);
  population_renew_blueprint(population, 0, &rng);
  return population;
}

static Evaluator evaluator_of(const Population *population, Simd simd) {
  BlueprintFamily family;
  blueprint_family_init(&family, population, false, simd);
  return evaluator_new(&family.family, 0);
}

static void compare_kernels(const GoPosition *position, void *context) {
  Evaluator *pair = context;
  Prediction predictions[2];
  Error error;
  for (int i = 0; i < 2; i++)
    assert_true(evaluator_predict(&pair[i], &position->game, &predictions[i], &error));
  assert_same_prediction(MODEL_SCORES, &predictions[0], &predictions[1]);
}

static void kernels_agree(void **state) {
  for (int rows = 1; rows <= LINEAR_MAX_ROWS; rows += LINEAR_MAX_ROWS - 1) {
    Population *population = random_population(rows, 1);
    Evaluator pair[2] = {evaluator_of(population, SIMD_SCALAR),
                         evaluator_of(population, kernel_under_test(state))};
    for_positions(compare_kernels, pair);
    evaluator_free(&pair[0]);
    evaluator_free(&pair[1]);
    free(population);
  }
}

/* The logit as linear.h defines it, neuron by neuron. */
static double plain_logit(const Population *population, const int8_t *inputs) {
  const PopulationShape *shape = &population->shape;
  double sums[LINEAR_MAX_ROWS] = {0}, logit = 0;
  for (int i = 0; i < population->sizes[0]; i++) {
    const uint16_t *labels = neuron_labels(population, population->references[i]);
    const float *weights = neuron_weights(population, population->references[i]);
    double value = 0, sent[LINEAR_MAX_ROWS] = {1};
    for (int k = 0; k < shape->links; k++) {
      if (labels[k] > shape->inputs)
        sent[labels[k] - shape->inputs] += weights[k];
      else
        value += weights[k] * (labels[k] == shape->inputs ? 1.0 : inputs[labels[k]]);
    }
    for (int row = 0; row < shape->outputs; row++)
      sums[row] += sent[row] * value / population->sizes[0];
  }
  for (int row = 0; row < shape->outputs; row++)
    logit += row == 0 ? sums[0] : fmax(sums[row], 0) * (row % 2 ? 1 : -1);
  return logit;
}

typedef struct {
  const Population *population;
  Evaluator evaluator;
  double scale; /* of its logits, once that is known */
  int compared;
} Subject;

static void compare_with_plain(const GoPosition *position, void *context) {
  Subject *subject = context;
  Prediction prediction;
  Error error;
  assert_true(evaluator_predict(&subject->evaluator, &position->game, &prediction, &error));
  for (int i = 0; i < prediction.count; i += 1 + prediction.count / 4) {
    int8_t inputs[NET_MAX_INPUTS];
    local_list_inputs(SEES_FEATURES, position, prediction.moves[i], inputs);
    double plain = plain_logit(subject->population, inputs);
    if (subject->scale == 0 && fabs(plain) > 8) subject->scale = plain / prediction.scores[i];
    if (subject->scale == 0) continue;
    assert_true(subject->scale > 0);
    assert_true(fabs(prediction.scores[i] * subject->scale - plain) < 0.15 + fabs(plain) / 50);
    subject->compared++;
  }
}

static void tables_give_the_mean_of_the_neurons(void **state) {
  (void)state;
  for (int rows = 1; rows <= LINEAR_MAX_ROWS; rows += LINEAR_MAX_ROWS - 1) {
    Population *population = random_population(rows, 2);
    Subject subject = {population, evaluator_of(population, simd_fastest()), 0, 0};
    for_positions(compare_with_plain, &subject);
    assert_true(subject.compared > 1000);
    evaluator_free(&subject.evaluator);
    free(population);
  }
}

static void compare_choice(const GoPosition *position, void *context) {
  Prediction ranking;
  Error error;
  Move move = 0;
  Rng rng = rng_seeded(1);
  assert_true(evaluator_predict(context, &position->game, &ranking, &error));
  assert_true(evaluator_choose(context, (Game *)&position->game, &rng, &move, &error));
  double best = -INFINITY, chosen = -INFINITY;
  for (int i = 0; i < ranking.count; i++) {
    best = fmax(best, ranking.scores[i]);
    if (ranking.moves[i] == move) chosen = ranking.scores[i];
  }
  assert_true(chosen == best || (move == GO_PASS && position->status.passes > 0));
}

/* Random weights like some ladders and dislike others. */
static void a_lazy_look_chooses_the_best_move(void **state) {
  (void)state;
  for (uint64_t seed = 1; seed <= 8; seed++) {
    Population *population = random_population(1, seed);
    Evaluator evaluator = evaluator_of(population, simd_fastest());
    for_positions(compare_choice, &evaluator);
    evaluator_free(&evaluator);
    free(population);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      KERNEL_TESTS(kernels_agree),
      cmocka_unit_test(tables_give_the_mean_of_the_neurons),
      cmocka_unit_test(a_lazy_look_chooses_the_best_move),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
