/* Shared-weight networks for Go. One small network gives the logit of every candidate move, so what
 * is learned at one point holds at all of them, on any board.
 *
 * There are three kinds of neuron, and all of them get the move's features as inputs.
 * - A shape neuron also sees a window of the 20 nearest points, in each of the board's 8
 *   orientations. Each orientation is rectified, and counts for a quarter.
 * - A feature neuron is rectified once.
 * - The one linear neuron is not rectified, and counts four times.
 * The logit is their sum, with every second shape and feature neuron counting against the move.
 *
 * Weights are multiples of 1/SHARED_ONE, and saturate at SHARED_LIMIT. The features' gains add up
 * to 40 and the window's to 20, so no sum overflows 16 bits.
 */
#pragma once

#include "base/simd.h"
#include "games/go/features/features.h"

enum { SHARED_ONE = 64, SHARED_LIMIT = 8, SHARED_LOGIT_ONE = 4 * SHARED_ONE };
enum { SHARED_SYMMETRIES = 8 };

/* Shape neurons come in blocks, each with a lane for every neuron in every orientation. A feature's
 * row has a lane for each shape neuron, then each feature neuron, and the linear neuron last of
 * all.
 */
enum {
  SHARED_BLOCK = 8,
  SHARED_MAX_BLOCKS = 2,
  SHARED_BLOCK_LANES = SHARED_BLOCK * SHARED_SYMMETRIES
};
enum { SHARED_LANES = 32, SHARED_LINEAR = SHARED_LANES - 1 };

typedef struct {
  int shape_neurons;   /* 0, 8 or 16 */
  int feature_neurons; /* with those, fewer than SHARED_LANES */
  unsigned senses;
} SharedShape;

/* It needs storage aligned for its type. */
typedef struct {
  _Alignas(64) int16_t features[FEATURE_COUNT][FEATURE_VALUES][SHARED_LANES];
  int16_t bias[SHARED_LANES];
  int16_t floors[SHARED_LANES], outputs[SHARED_LANES]; /* of the feature and linear neurons */
  int16_t shape_outputs[SHARED_LANES];                 /* of half a block */
  int16_t windows[SHARED_MAX_BLOCKS][FEATURES_WINDOW][POINT_CODES][SHARED_BLOCK_LANES];
  int blocks;
  unsigned senses;
} SharedNetwork;

/* Sets logits[i], in units of 1/SHARED_LOGIT_ONE, for candidate i. */
typedef void SharedKernel(const SharedNetwork *network, const GoFeatures *extracted,
                          int32_t *logits);

int shared_gene_count(const SharedShape *shape);

/* A gene as the weight that it gives, in units of 1/SHARED_ONE. */
static inline int16_t shared_weight(double gene) {
  enum { MOST = SHARED_LIMIT * SHARED_ONE };
  double scaled = gene * SHARED_ONE;
  scaled = scaled < -MOST ? -MOST : scaled;
  scaled = scaled > MOST ? MOST : scaled;
  return (int16_t)((int)(scaled + (MOST + 0.5)) - MOST);
}

void shared_compile(SharedNetwork *network, const SharedShape *shape, const double *genes);

SharedKernel shared_kernel_scalar, shared_kernel_avx2, shared_kernel_avx512;
SharedKernel *shared_kernel_for(Simd simd);
