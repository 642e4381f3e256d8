/* Softmaxes that give the same bits everywhere. The quicker one is in integers: a move's odds are
 * 2^21 x exp(-gap / temperature), where the gap is how far its logit lies below the best. Powers of
 * 2 are joined by straight lines, which is within 6% of that. */
#pragma once

#include <math.h>
#include <stdint.h>

#include "base/maths.h"

enum { SOFTMAX_BITS = 21, SOFTMAX_STEPS = 256 /* for each halving of the odds */ };

/* The steps for each unit of a gap, at a temperature above 0, if a logit of 1 is `one` units. */
static inline float softmax_rate(double temperature, int one) {
  return (float)fmin(M_LOG2E / temperature, 1e9) * ((float)SOFTMAX_STEPS / (float)one);
}

/* The odds of up to 1024 moves add up within 32 bits. */
static inline uint32_t softmax_odds(float gap, float rate) {
  enum { MOST = (SOFTMAX_BITS + 1) * SOFTMAX_STEPS };
  float fall = gap * rate;
  uint32_t steps = (uint32_t)(int32_t)(fall < MOST ? fall : MOST);
  return (2 * SOFTMAX_STEPS - steps % SOFTMAX_STEPS) << (SOFTMAX_BITS - 9) >> steps / SOFTMAX_STEPS;
}

/* The exact one. No probability is 0. */
static inline void softmax_of(const double *logits, int count, float *probabilities) {
  double best = -INFINITY;
  for (int i = 0; i < count; i++) best = logits[i] > best ? logits[i] : best;
  float total = 0;
  for (int i = 0; i < count; i++) probabilities[i] = maths_expf((float)(logits[i] - best));
  for (int i = 0; i < count; i++) total += probabilities[i];
  for (int i = 0; i < count; i++) probabilities[i] /= total;
}
