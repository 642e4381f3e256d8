#include "models/shared/network.h"

#include <string.h>

#include "base/softmax.h"

/* Five rings of four points, each ring a quarter turn apart; the last two are mirror images. */
static const int8_t WINDOW[SHARED_WINDOW][2] = {
    {1, 0},  {0, 1},  {-1, 0}, {0, -1}, {1, 1},   {-1, 1}, {-1, -1}, {1, -1}, {2, 0},  {0, 2},
    {-2, 0}, {0, -2}, {2, 1},  {-1, 2}, {-2, -1}, {1, -2}, {2, -1},  {1, 2},  {-2, 1}, {-1, -2}};

/* Where each of them goes when the board is reflected top to bottom. */
static const uint8_t MIRRORED[SHARED_WINDOW] = {0,  3, 2,  1,  7,  6,  5,  4,  8,  11,
                                                10, 9, 16, 19, 18, 17, 12, 15, 14, 13};

/* At each point of the window there is a gene for every code but CODE_OPEN, and one for each side's
 * stones in general, so that what holds for all of them need be learned only once. */
enum { WINDOW_GENES = POINT_CODES - 1 + 2 };

/* The gain of each feature, in quarters. A rare feature counts for more when it is present, so that
 * a perturbation of any gene changes play about as much. They add up to 40, which with the window's
 * 20 keeps every sum in 16 bits. */
static const uint8_t GAINS[FEATURE_COUNT] = {
    [FEATURE_PLACE] = 3,
    FEATURE_PAIR(FEATURE_RECENT, 3),
    FEATURE_PAIR(FEATURE_LIBERTIES, 4),
    FEATURE_PAIR(FEATURE_WEAKEST, 4),
    FEATURE_PAIR(FEATURE_JOINS, 4),
    [FEATURE_RISK] = 8,
    [FEATURE_CAPTURE] = 10,
    [FEATURE_RESCUE] = 10,
    FEATURE_PAIR(FEATURE_ATARI, 8),
    [FEATURE_DISTANCE] = 3,
    FEATURE_PAIR(FEATURE_GAIN, 4),
    FEATURE_PAIR(FEATURE_SAFETY, 6),
    FEATURE_PAIR(FEATURE_GROUP_SIZE, 4),
    FEATURE_PAIR(FEATURE_NEARBY_GROUPS, 4),
    FEATURE_PAIR(FEATURE_EYE_SPACE, 10),
    FEATURE_PAIR(FEATURE_NEW_EYES, 8),
    [FEATURE_PHASE] = 3,
    [FEATURE_LEAD] = 3,
};

static int neuron_count(const SharedShape *shape) {
  return shape->shape_neurons + shape->feature_neurons + 1;
}

int shared_gene_count(const SharedShape *shape) {
  int rows = 1;
  for (int feature = 0; feature < FEATURE_COUNT; feature++)
    rows += go_feature_value_counts[feature] - 1;
  return rows * neuron_count(shape) + SHARED_WINDOW * WINDOW_GENES * shape->shape_neurons;
}

void shared_window_offsets(int stride, int offsets[SHARED_WINDOW]) {
  for (int i = 0; i < SHARED_WINDOW; i++) offsets[i] = WINDOW[i][1] * stride + WINDOW[i][0];
}

/* Shape neurons get half of the gain, so that the features do not drown the window. */
static const double *compile_row(int16_t row[SHARED_LANES], const SharedShape *shape, int gain,
                                 const double *genes) {
  int hidden = neuron_count(shape) - 1, lane = 0;
  memset(row, 0, SHARED_LANES * sizeof *row);
  for (; lane < shape->shape_neurons; lane++)
    row[lane] = (int16_t)(shared_weight(genes[lane]) * gain / 8);
  for (; lane < hidden; lane++) row[lane] = (int16_t)(shared_weight(genes[lane]) * gain / 4);
  row[SHARED_LINEAR] = (int16_t)(shared_weight(genes[hidden]) * gain / 4);
  return genes + hidden + 1;
}

/* One point of the window, for one block, in all the places that turning the board takes it to. */
static const double *compile_point(int16_t (*windows)[POINT_CODES][SHARED_BLOCK_LANES], int point,
                                   const double *genes) {
  int16_t weights[WINDOW_GENES][SHARED_BLOCK], rows[POINT_CODES][SHARED_BLOCK] = {{0}};
  for (int i = 0; i < WINDOW_GENES; i++)
    for (int neuron = 0; neuron < SHARED_BLOCK; neuron++)
      weights[i][neuron] = shared_weight(*genes++);
  for (int code = CODE_EDGE; code < POINT_CODES; code++) {
    const int16_t *general = weights[POINT_CODES - 1 + (code >= CODE_STONES + STONE_STATES)];
    for (int neuron = 0; neuron < SHARED_BLOCK; neuron++)
      rows[code][neuron] = (int16_t)(weights[code - 1][neuron] / 2 +
                                     (code >= CODE_STONES ? general[neuron] / 2 : 0));
  }
  for (int turn = 0; turn < SHARED_SYMMETRIES; turn++) {
    int seen = turn < 4 ? point : MIRRORED[point];
    seen = (seen & ~3) | ((seen + turn) & 3);
    for (int code = 0; code < POINT_CODES; code++)
      memcpy(&windows[seen][code][turn * SHARED_BLOCK], rows[code], sizeof rows[code]);
  }
  return genes;
}

void shared_compile(SharedNetwork *network, const SharedShape *shape, const double *genes) {
  enum { WHOLE = SHARED_LOGIT_ONE / SHARED_ONE };
  network->blocks = shape->shape_neurons / SHARED_BLOCK;
  network->senses = shape->senses;
  for (int lane = 0; lane < SHARED_LANES; lane++) {
    int sign = lane % 2 ? -1 : 1;
    network->floors[lane] = 0;
    network->outputs[lane] = (int16_t)(lane < shape->shape_neurons ? 0 : sign * WHOLE);
    network->shape_outputs[lane] = (int16_t)sign;
  }
  network->floors[SHARED_LINEAR] = INT16_MIN;
  network->outputs[SHARED_LINEAR] = 4 * WHOLE;

  genes = compile_row(network->bias, shape, 2, genes);
  for (int feature = 0; feature < FEATURE_COUNT; feature++) {
    memset(network->features[feature][0], 0, sizeof network->features[feature][0]);
    for (int value = 1; value < go_feature_value_counts[feature]; value++)
      genes = compile_row(network->features[feature][value], shape, GAINS[feature], genes);
  }
  for (int block = 0; block < network->blocks; block++)
    for (int point = 0; point < SHARED_WINDOW; point++)
      genes = compile_point(network->windows[block], point, genes);
}

SharedKernel *shared_kernel_for(Simd simd) {
#ifdef SIMD_X86
  if (simd >= SIMD_AVX512) return shared_kernel_avx512;
  if (simd >= SIMD_AVX2) return shared_kernel_avx2;
#endif
  (void)simd;
  return shared_kernel_scalar;
}

/* The loops have no branches, so that they are vectorised. */
int shared_sample(const int32_t *logits, int count, double temperature, Rng *rng) {
  int32_t best = SHARED_MASKED;
  for (int i = 0; i < count; i++) best = logits[i] > best ? logits[i] : best;
  if (best == SHARED_MASKED) return -1;

  uint32_t odds[GO_MAX_POINTS], total = 0;
  if (temperature > 0) {
    float rate = softmax_rate(temperature, SHARED_LOGIT_ONE);
    for (int i = 0; i < count; i++)
      odds[i] = logits[i] == SHARED_MASKED ? 0 : softmax_odds((float)best - (float)logits[i], rate);
  } else {
    for (int i = 0; i < count; i++) odds[i] = logits[i] == best;
  }
  for (int i = 0; i < count; i++) total += odds[i];

  int index = 0;
  uint32_t target = (uint32_t)rng_below(rng, (int)total), sum = 0;
  for (int i = 0; i < count; i++) {
    sum += odds[i];
    index += sum <= target;
  }
  return index;
}
