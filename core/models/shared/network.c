#include "models/shared/network.h"

#include <string.h>

/* Where each point of the window goes when the board is reflected top to bottom. */
static const uint8_t MIRRORED[FEATURES_WINDOW] = {0,  3, 2,  1,  7,  6,  5,  4,  8,  11,
                                                  10, 9, 16, 19, 18, 17, 12, 15, 14, 13};

/* At each point of the window there is a gene for every code but CODE_OPEN, and one for each side's
 * stones in general, so that what holds for all of them need be learned only once. */
enum { WINDOW_GENES = POINT_CODES - 1 + 2 };

static int neuron_count(const SharedShape *shape) {
  return shape->shape_neurons + shape->feature_neurons + 1;
}

int shared_gene_count(const SharedShape *shape) {
  int rows = 1;
  for (int feature = 0; feature < FEATURE_COUNT; feature++)
    rows += go_feature_value_counts[feature] - 1;
  return rows * neuron_count(shape) + FEATURES_WINDOW * WINDOW_GENES * shape->shape_neurons;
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
      genes =
          compile_row(network->features[feature][value], shape, go_feature_gains[feature], genes);
  }
  for (int block = 0; block < network->blocks; block++)
    for (int point = 0; point < FEATURES_WINDOW; point++)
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
