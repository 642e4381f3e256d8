/* Go as `champion` sees it, and with its rules on eyes and passing (models/go_policy.h).
 *
 * There is an input for each value but 0 of each feature, which is that feature's gain when the
 * move has that value. Then each ring of the window has RING_INPUTS, which count its points. So
 * turning or mirroring the board changes nothing. */
#include <math.h>
#include <stdlib.h>

#include "models/blueprint/local/linear.h"
#include "models/blueprint/local/sight.h"
#include "models/blueprint/local/tables.h"
#include "models/go_policy.h"

/* One for each code but CODE_OPEN, and one for each side's stones in general, so that what holds
 * for all of them need be learned only once. */
enum { RING_INPUTS = POINT_CODES - 1 + 2 };

enum { FEATURE_INPUTS = 208, INPUTS = FEATURE_INPUTS + WINDOW_RINGS * RING_INPUTS };

static int WG[4]={1,1,1,1};
__attribute__((constructor)) static void TEMP(void){const char*s=getenv("WG");for(int i=0;s&&i<4;i++)WG[i]=s[i]-'0';}

static int general_input(int code) {
  return POINT_CODES - 1 + (code >= CODE_STONES + STONE_STATES);
}

static void find_inputs(const GoFeatures *found, const Candidate *candidate, int8_t *inputs) {
  memset(inputs, 0, INPUTS);
  for (int feature = 0; feature < FEATURE_COUNT; feature++) {
    int value = feature == FEATURE_PHASE ? found->phase : found->lead;
    if (feature < MOVE_FEATURES) value = found->values[feature][candidate->slot];
    if (value > 0) inputs[value - 1] = (int8_t)go_feature_gains[feature];
    inputs += go_feature_value_counts[feature] - 1;
  }
  int offsets[FEATURES_WINDOW];
  go_window_offsets(found->stride, offsets);
  for (int i = 0; i < FEATURES_WINDOW; i++) {
    int code = found->codes[candidate->cell + offsets[i]], first = ring_of(i) * RING_INPUTS;
    if (code != CODE_OPEN) inputs[first + code - 1]+=WG[ring_of(i)];
    if (code >= CODE_STONES) inputs[first + general_input(code)]+=WG[ring_of(i)];
  }
}

/* They are all 0 for a move that is no candidate. */
static void list_inputs(const GoPosition *position, int point, int8_t *inputs) {
  GoPolicy policy;
  go_policy_look(&policy, position, SENSE_ALL, false);
  memset(inputs, 0, INPUTS);
  for (int i = 0; i < policy.features.count; i++)
    if (policy.features.candidates[i].point == point)
      find_inputs(&policy.features, &policy.features.candidates[i], inputs);
}

enum { TABLES = FEATURE_COUNT + WINDOW_RINGS };

/* Sets a row's tables as they are before scaling, and returns the most that any sum could be. */
static float spread_row(const float *weights, float tables[TABLES][TABLE_SIZE]) {
  memset(tables, 0, sizeof(float[TABLES][TABLE_SIZE]));
  float most = fabsf(weights[INPUTS]);
  for (int feature = 0; feature < FEATURE_COUNT; feature++)
    for (int value = 1; value < go_feature_value_counts[feature]; value++)
      tables[feature][value] = *weights++ * (float)go_feature_gains[feature];
  for (int ring = 0; ring < WINDOW_RINGS; ring++, weights += RING_INPUTS)
    for (int code = CODE_EDGE; code < POINT_CODES; code++)
      tables[FEATURE_COUNT + ring][code] =
          WG[ring]*(weights[code - 1] + (code >= CODE_STONES ? weights[general_input(code)] : 0));
  float peaks[TABLES] = {0};
  for (int t = 0; t < TABLES; t++)
    for (int i = 0; i < TABLE_SIZE; i++)
      peaks[t] = fabsf(tables[t][i]) > peaks[t] ? fabsf(tables[t][i]) : peaks[t];
  for (int feature = 0; feature < FEATURE_COUNT; feature++) most += peaks[feature];
  for (int i = 0; i < FEATURES_WINDOW; i++) most += peaks[FEATURE_COUNT + ring_of(i)];
  return most;
}

/* Evolution fixes only the order of logits, but a search takes their softmax. So they are scaled to
 * make this the root mean square of what one feature adds. */
static const double USUAL_TERM = 1;

static void tabulate(Local *local) {
  float rows[LINEAR_MAX_ROWS][TABLES][TABLE_SIZE], most = 1e-20F, squares = 0;
  for (int row = 0; row < local->rows; row++)
    most = fmaxf(most, spread_row(local_row(local, row), rows[row]));
  float scale = (INT16_MAX - 1) / most;
  Tables *tables = local->tables;
  for (int row = 0; row < local->rows; row++) {
    for (int t = 0; t < TABLES; t++) {
      int16_t *table = t < FEATURE_COUNT ? tables[row].features[t] : tables[row].rings[t - FEATURE_COUNT];
      for (int i = 0; i < TABLE_SIZE; i++) table[i] = (int16_t)(rows[row][t][i] * scale);
    }
    tables[row].bias = (int32_t)(local_row(local, row)[INPUTS] * scale);
  }
  for (int t = 0; t < FEATURE_COUNT; t++)
    for (int i = 1; i < go_feature_value_counts[t]; i++)
      squares += (float)(tables->features[t][i] * tables->features[t][i]);
  tables->one = fmax(1, sqrt((double)squares / FEATURE_INPUTS) / USUAL_TERM);
}

/* For neurons with a sigmoid, whose logits are below 2^16. */
enum { SIGMOID_ONE = 1 << 14 };

/* Returns what a logit of 1 is. */
static double find_policy(Evaluator *evaluator, const Game *game, bool lazy, GoPolicy *policy) {
  const Local *local = (const Local *)evaluator->model;
  const GoFeatures *found = &policy->features;
  go_policy_look(policy, go_position_of(game), SENSE_ALL, lazy);
  if (local->rows == 0) {
    for (int i = 0; i < found->count; i++) {
      int8_t inputs[INPUTS];
      find_inputs(found, &found->candidates[i], inputs);
      policy->logits[i] = (int32_t)(local_logit(evaluator, inputs) * SIGMOID_ONE);
    }
    return SIGMOID_ONE;
  }
  const Tables *tables = local->tables;
  policy->risks = tables->features[FEATURE_RISK];
  tables_sum(tables, found, local->simd, policy->logits);
  for (int row = 1; row < local->rows; row++) {
    int32_t sums[GO_MAX_POINTS], sign = (int32_t)linear_output(row, 1);
    tables_sum(&tables[row], found, local->simd, sums);
    for (int i = 0; i < found->count; i++) policy->logits[i] += sums[i] > 0 ? sign * sums[i] : 0;
  }
  return tables->one;
}

static bool predict(Evaluator *evaluator, const Game *game, Prediction *prediction, Error *error) {
  (void)error;
  GoPolicy policy;
  double one = find_policy(evaluator, game, false, &policy);
  go_policy_list(&policy, one, prediction);
  return true;
}

/* In a single layer, what a risk adds to a logit depends on nothing else, so the look is lazy. */
static bool choose(Evaluator *evaluator, const Game *game, Rng *rng, Move *move, Error *error) {
  (void)error;
  *move = GO_PASS;
  if (go_wins_by_passing(go_position_of(game))) return true;
  GoPolicy policy;
  find_policy(evaluator, game, ((const Local *)evaluator->model)->rows == 1, &policy);
  *move = go_policy_choose(&policy, go_position_of(game), 0, 1, rng);
  return true;
}

const LocalSight features_sight = {
    .type = {.name = "blueprint", .heads = MODEL_SCORES | MODEL_LOGITS, .begin = local_begin, .predict = predict, .choose = choose},
    .scratch_bytes = sizeof(BlueprintScratch),
    .inputs = INPUTS,
    .list_inputs = list_inputs,
    .table_bytes = sizeof(Tables),
    .tabulate = tabulate,
};
