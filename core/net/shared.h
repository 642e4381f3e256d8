/* Shared-weight networks for Go: one small network scores every candidate of a survey, so a lesson
 * learned at one point holds at all of them, on any board.
 *
 * There are three kinds of neuron, and all of them are told the move's facts.
 * - A shape neuron also sees the codes of the 20 nearest points, in each of the board's 8
 * orientations. Each view is rectified, and counts for a quarter.
 * - A fact neuron is rectified once.
 * - The one linear neuron is not rectified, and counts four times.
 * The score is their sum, with every second shape and fact neuron counting against the move.
 *
 * Weights are multiples of 1/SHARED_ONE, and saturate at SHARED_LIMIT, so no sum overflows 16 bits.
 */
#pragma once

#include "survey/survey.h"

enum { SHARED_ONE = 64, SHARED_LIMIT = 8, SHARED_SCORE_ONE = 4 * SHARED_ONE };
enum { SHARED_VIEW = 20, SHARED_TURNS = 8 };

/* Shape neurons come in blocks, each with a lane for every neuron in every orientation. A fact's
 * row has a lane for each shape neuron, then each fact neuron, and the linear neuron last of all.
 */
enum { SHARED_BLOCK = 8, SHARED_MAX_BLOCKS = 2, SHARED_BLOCK_LANES = SHARED_BLOCK * SHARED_TURNS };
enum { SHARED_LANES = 32, SHARED_LINEAR = SHARED_LANES - 1 };

typedef struct {
  int shape_neurons; /* 0, 8 or 16 */
  int fact_neurons;  /* with those, fewer than SHARED_LANES */
  unsigned senses;
} SharedShape;

/* It needs storage aligned for its type. */
typedef struct {
  _Alignas(64) int16_t facts[SURVEY_FACTS][FACT_VALUES][SHARED_LANES];
  int16_t bias[SHARED_LANES];
  int16_t floors[SHARED_LANES], outputs[SHARED_LANES]; /* of the fact and linear neurons */
  int16_t shape_outputs[SHARED_LANES];                 /* of half a block */
  int16_t views[SHARED_MAX_BLOCKS][SHARED_VIEW][SURVEY_CODES][SHARED_BLOCK_LANES];
  int blocks;
  unsigned senses;
} SharedNetwork;

/* Sets scores[i], in units of 1/SHARED_SCORE_ONE, for candidate i. */
typedef void SharedKernel(const SharedNetwork *network, const Survey *survey, int32_t *scores);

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

/* Where the points of the view are in a survey's grid, from a candidate's cell. */
void shared_view_offsets(int stride, int offsets[SHARED_VIEW]);

SharedKernel shared_score_scalar, shared_score_avx2, shared_score_avx512;
