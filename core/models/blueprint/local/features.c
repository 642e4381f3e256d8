/* Go as `champion` sees it, and with its rules on eyes and passing (models/shared/choices.h).
 *
 * There is an input for each value but 0 of each feature, which is that feature's gain when the
 * move has that value. Then each ring of the window has inputs that count its points, and each
 * shape (tables.h) has inputs that count its places. So turning or mirroring the board changes
 * nothing. Stored networks depend on these definitions. */
#include "models/blueprint/local/features.h"

#include <math.h>

#include "models/blueprint/local/linear.h"
#include "models/blueprint/local/sight.h"
#include "models/shared/choices.h"

/* One for each code but CODE_OPEN, and one for each side's stones in general, so that what holds
 * for all of them need be learned only once. */
enum { RING_INPUTS = POINT_CODES - 1 + 2 };

/* The number, from 1, of each value's input in a symmetric shape and in any other. A value with
 * fewer than two stones has none, since the rings say as much. */
static const uint8_t SHAPE_INPUTS[2][SHAPE_VALUES] = {
    {0, 0, 0, 0, 1, 2, 0, 3, 4, 0, 5, 6, 1, 7, 8, 3, 9, 10, 0, 6, 11, 2, 8, 12, 4, 10, 13},
    {0, 0, 0, 0, 1, 2, 0, 3, 4, 0, 5, 6, 7, 8, 9, 10, 11, 12, 0, 13, 14, 15, 16, 17, 18, 19, 20}};

enum { SYMMETRIC_INPUTS = 13, OTHER_INPUTS = 20, SHAPE_GAIN = 2 };

enum {
  FIRST_RING_INPUT = 208,
  FIRST_SHAPE_INPUT = FIRST_RING_INPUT + WINDOW_RINGS * RING_INPUTS,
  INPUTS = FIRST_SHAPE_INPUT + SYMMETRIC_SHAPES * SYMMETRIC_INPUTS +
           (SHAPES - SYMMETRIC_SHAPES) * OTHER_INPUTS,
};

_Static_assert((int)INPUTS == FEATURES_INPUTS, "the header has their count");

static int ring_input(int ring, int code) {
  return FIRST_RING_INPUT + ring * RING_INPUTS + code - 1;
}

static int stones_input(int ring, int code) {
  return ring_input(ring, POINT_CODES + shape_digit((uint8_t)code) - 1);
}

/* 0 if it has none. */
static int shape_input(int shape, int value) {
  int others = shape > SYMMETRIC_SHAPES ? shape - SYMMETRIC_SHAPES : 0;
  int number = SHAPE_INPUTS[shape >= SYMMETRIC_SHAPES][value];
  if (number == 0) return 0;
  return FIRST_SHAPE_INPUT + (shape - others) * SYMMETRIC_INPUTS + others * OTHER_INPUTS + number -
         1;
}

static void find_inputs(const GoFeatures *found, const Candidate *candidate, int8_t *inputs) {
  memset(inputs, 0, INPUTS);
  for (int feature = 0, first = 0; feature < FEATURE_COUNT; feature++) {
    int value = feature == FEATURE_PHASE ? found->phase : found->lead;
    if (feature < MOVE_FEATURES) value = found->values[feature][candidate->slot];
    if (value > 0) inputs[first + value - 1] = (int8_t)go_feature_gains[feature];
    first += go_feature_value_counts[feature] - 1;
  }
  int offsets[FEATURES_WINDOW];
  go_window_offsets(found->stride, offsets);
  const uint8_t *codes = found->codes + candidate->cell;
  for (int i = 0; i < FEATURES_WINDOW; i++) {
    if (codes[offsets[i]] != CODE_OPEN) inputs[ring_input(ring_of(i), codes[offsets[i]])]++;
    if (codes[offsets[i]] >= CODE_STONES) inputs[stones_input(ring_of(i), codes[offsets[i]])]++;
  }
  for (const ShapePlace *place = SHAPE_AT; place < SHAPE_AT + SHAPE_PLACES; place++) {
    int value = 0;
    for (int k = 0; k < 3; k++) value = 3 * value + shape_digit(codes[offsets[place->points[k]]]);
    int input = shape_input(place->shape, value);
    if (input) inputs[input] += SHAPE_GAIN;
  }
}

/* They are all 0 for a move that is no candidate. */
static void list_inputs(const GoPosition *position, int point, int8_t *inputs) {
  GoChoices choices;
  go_choices_look(&choices, position, SENSE_ALL, false);
  memset(inputs, 0, INPUTS);
  for (int i = 0; i < choices.features.count; i++)
    if (choices.features.candidates[i].point == point)
      find_inputs(&choices.features, &choices.features.candidates[i], inputs);
}

/* Sets a row's tables as they are before scaling. */
static void spread_row(const float *weights, float tables[TABLES][TABLE_SIZE]) {
  memset(tables, 0, sizeof(float[TABLES][TABLE_SIZE]));
  for (int feature = 0, input = 0; feature < FEATURE_COUNT; feature++)
    for (int value = 1; value < go_feature_value_counts[feature]; value++)
      tables[feature][value] = weights[input++] * (float)go_feature_gains[feature];
  for (int ring = 0; ring < WINDOW_RINGS; ring++)
    for (int code = CODE_EDGE; code < POINT_CODES; code++)
      tables[RING_TABLES + ring][code] =
          weights[ring_input(ring, code)] +
          (code >= CODE_STONES ? weights[stones_input(ring, code)] : 0);
  for (int shape = 0; shape < SHAPES; shape++)
    for (int value = 0; value < SHAPE_VALUES; value++)
      if (shape_input(shape, value))
        tables[SHAPE_TABLES + shape][value] = weights[shape_input(shape, value)] * SHAPE_GAIN;
}

/* The most that a row's sum could be for any move. */
static float largest_sum(float tables[TABLES][TABLE_SIZE], float bias) {
  float peaks[TABLES] = {0}, most = fabsf(bias);
  for (int t = 0; t < TABLES; t++)
    for (int i = 0; i < (t < SHAPE_TABLES ? FEATURE_VALUES : SHAPE_VALUES); i++)
      peaks[t] = fabsf(tables[t][i]) > peaks[t] ? fabsf(tables[t][i]) : peaks[t];
  for (int feature = 0; feature < FEATURE_COUNT; feature++) most += peaks[feature];
  for (int i = 0; i < FEATURES_WINDOW; i++) most += peaks[RING_TABLES + ring_of(i)];
  for (int i = 0; i < SHAPE_PLACES; i++) most += peaks[SHAPE_TABLES + SHAPE_AT[i].shape];
  return most;
}

/* Evolution fixes only the order of logits, but a search takes their softmax. So they are scaled to
 * make this the root mean square of what one feature adds. */
static const double USUAL_TERM = 4.5;

float features_tabulate(Tables *tables, const float *matrix, int rows, float least_room) {
  float spread[LINEAR_MAX_ROWS][TABLES][TABLE_SIZE], most = fmaxf(least_room, 1e-20F), squares = 0;
  ptrdiff_t stride = INPUTS + rows;
  for (int row = 0; row < rows; row++) {
    spread_row(matrix + row * stride, spread[row]);
    most = fmaxf(most, largest_sum(spread[row], matrix[row * stride + INPUTS]));
  }
  float scale = (INT16_MAX - 1) / most;
  for (int row = 0; row < rows; row++) {
    for (int t = 0; t < TABLES; t++)
      for (int i = 0; i < TABLE_SIZE; i++)
        tables[row].terms[t][i] = (int16_t)(spread[row][t][i] * scale);
    tables[row].bias = (int32_t)(matrix[row * stride + INPUTS] * scale);
  }
  for (int t = 0; t < FEATURE_COUNT; t++)
    for (int i = 1; i < go_feature_value_counts[t]; i++)
      squares += (float)(tables->terms[t][i] * tables->terms[t][i]);
  tables->one = fmax(1, sqrt((double)squares / FIRST_RING_INPUT) / USUAL_TERM);
  return scale;
}

static void tabulate(Local *local) {
  features_tabulate(local->tables, local->matrix, local->rows, 0);
}

/* For neurons with a sigmoid, whose logits are below 2^16. */
enum { SIGMOID_ONE = 1 << 14 };

/* Returns what a logit of 1 is. */
static double find_choices(Evaluator *evaluator, const Game *game, bool lazy, GoChoices *choices) {
  const Local *local = (const Local *)evaluator->model;
  const GoFeatures *found = &choices->features;
  go_choices_look(choices, go_position_of(game), SENSE_ALL, lazy);
  if (local->rows == 0) {
    for (int i = 0; i < found->count; i++) {
      int8_t inputs[INPUTS];
      find_inputs(found, &found->candidates[i], inputs);
      choices->logits[i] = (int32_t)(local_logit(evaluator, inputs) * SIGMOID_ONE);
    }
    return SIGMOID_ONE;
  }
  const Tables *tables = local->tables;
  choices->risks = tables->terms[FEATURE_RISK];
  tables_sum(tables, found, local->simd, choices->logits);
  for (int row = 1; row < local->rows; row++) {
    int32_t sums[GO_MAX_POINTS], sign = (int32_t)linear_output(row, 1);
    tables_sum(&tables[row], found, local->simd, sums);
    for (int i = 0; i < found->count; i++) choices->logits[i] += sums[i] > 0 ? sign * sums[i] : 0;
  }
  return tables->one;
}

static bool predict(Evaluator *evaluator, const Game *game, Prediction *prediction, Error *error) {
  (void)error;
  GoChoices choices;
  double one = find_choices(evaluator, game, false, &choices);
  go_choices_list(&choices, one, prediction);
  return true;
}

/* In a single layer, what a risk adds to a logit depends on nothing else, so the look is lazy. */
static bool choose(Evaluator *evaluator, const Game *game, Rng *rng, Move *move, Error *error) {
  (void)error;
  *move = GO_PASS;
  if (go_wins_by_passing(go_position_of(game))) return true;
  GoChoices choices;
  find_choices(evaluator, game, ((const Local *)evaluator->model)->rows == 1, &choices);
  *move = go_choices_choose(&choices, go_position_of(game), 0, 1, rng);
  return true;
}

const LocalSight features_sight = {
    .type = {.name = "blueprint",
             .heads = MODEL_SCORES | MODEL_LOGITS,
             .begin = local_begin,
             .predict = predict,
             .choose = choose},
    .scratch_bytes = sizeof(BlueprintScratch),
    .inputs = INPUTS,
    .list_inputs = list_inputs,
    .table_bytes = sizeof(Tables),
    .tabulate = tabulate,
};
