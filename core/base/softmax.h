/* Softmaxes that give the same bits everywhere. The quicker one is in integers: a move's odds are
 * 2^21 x exp(-gap / temperature), where the gap is how far its logit lies below the best. Powers of
 * 2 are joined by straight lines, which is within 6% of that. */
#pragma once

#include <math.h>
#include <stdint.h>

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

/* exp(-gap) in single precision, within 1 part in 100,000. It takes a gap below the best, and not a
 * logit, since it stops falling at a gap of 40, where the weight is lost beside the best's 1. */
static inline float softmax_weight(float gap) {
  float x = gap < 40 ? -gap : -40;
  /* e^x = 2^k e^r, where r is small enough for a short Taylor series. */
  int32_t k = (int32_t)(x * 1.44269504F + 64.5F) - 64;
  float r = x - (float)k * 0.69314718F;
  union {
    int32_t bits;
    float value;
  } power = {(k + 127) << 23};
  return power.value *
         (1 + r * (1 + r * (0.5F + r * (1.0F / 6 + r * (1.0F / 24 + r * (1.0F / 120))))));
}

/* The highest of some scores. NaN never is. */
static inline double best_score(const double *scores, int count) {
  double best = -INFINITY;
  for (int i = 0; i < count; i++) best = scores[i] > best ? scores[i] : best;
  return best;
}

/* The exact one, for logits of any size. No probability is 0. */
static inline void softmax_of(const double *logits, int count, float *probabilities) {
  double best = best_score(logits, count);
  float total = 0;
  for (int i = 0; i < count; i++) probabilities[i] = softmax_weight((float)(best - logits[i]));
  for (int i = 0; i < count; i++) total += probabilities[i];
  for (int i = 0; i < count; i++) probabilities[i] /= total;
}
