#include "learn/optimiser.h"

#include <string.h>

#include "base/maths.h"

#define INLINE static inline __attribute__((always_inline))

enum { LANES = 16, ROWS = 4, WARM_UP_STEPS = 50 };

typedef float Lanes __attribute__((vector_size(LANES * sizeof(float)), aligned(4), may_alias));

/* Sets `product`, of `rows` by `columns`, to a x b. Element (i, k) of a is at i x `down` + k x
 * `across`, so a may be a transpose. Lanes run across the outputs, so each sum has one order. */
INLINE void multiply(float *product, const float *a, size_t down, size_t across, const float *b,
                     size_t rows, size_t depth, size_t columns) {
  for (size_t i = 0; i < rows; i += ROWS) {
    for (size_t j = 0; j < columns; j += LANES) {
      Lanes sums[ROWS] = {0};
      for (size_t k = 0; k < depth; k++)
        for (size_t r = 0; r < ROWS; r++)
          sums[r] += a[(i + r) * down + k * across] * *(const Lanes *)(b + k * columns + j);
      for (size_t r = 0; r < ROWS; r++) *(Lanes *)(product + (i + r) * columns + j) = sums[r];
    }
  }
}

/* Five Newton-Schulz steps, with Muon's coefficients, take each singular value of x from at most 1
 * to about 1. A step is x <- x (a + b g + c g g), where g is the Gram matrix of x's columns. */
INLINE void orthogonalise_plainly(float *x, size_t rows, size_t columns, float *scratch) {
  float *gram = scratch, *factor = gram + columns * columns, *next = factor + columns * columns;
  for (int step = 0; step < 5; step++) {
    multiply(gram, x, 1, columns, x, columns, rows, columns);
    multiply(factor, gram, columns, 1, gram, columns, columns, columns);
    for (size_t i = 0; i < columns * columns; i++)
      factor[i] = 2.0315F * factor[i] - 4.775F * gram[i];
    for (size_t i = 0; i < columns; i++) factor[i * columns + i] += 3.4445F;
    multiply(next, x, columns, 1, factor, rows, columns, columns);
    memcpy(x, next, rows * columns * sizeof *x);
  }
}

#ifdef SIMD_X86
AVX2 static void orthogonalise_avx2(float *x, size_t rows, size_t columns, float *scratch) {
  orthogonalise_plainly(x, rows, columns, scratch);
}

AVX512 static void orthogonalise_avx512(float *x, size_t rows, size_t columns, float *scratch) {
  orthogonalise_plainly(x, rows, columns, scratch);
}
#endif

static void orthogonalise(float *x, size_t rows, size_t columns, float *scratch, Simd simd) {
#ifdef SIMD_X86
  if (simd >= SIMD_AVX512) {
    orthogonalise_avx512(x, rows, columns, scratch);
    return;
  }
  if (simd >= SIMD_AVX2) {
    orthogonalise_avx2(x, rows, columns, scratch);
    return;
  }
#endif
  (void)simd;
  orthogonalise_plainly(x, rows, columns, scratch);
}

/* A running mean of zeros would otherwise decay into denormal numbers, which are slow. */
static double unless_tiny(double x) { return fabs(x) < 1e-30 ? 0 : x; }

/* These two replace the gradient with the direction in which to step. */

static void find_muon_direction(const Tensor *tensor, double *momentum, float *gradient, Simd simd,
                                float *scratch) {
  const double keep = 0.95;
  size_t count = (size_t)tensor->rows * (size_t)tensor->columns;
  for (size_t i = 0; i < count; i++) {
    momentum[i] = unless_tiny(keep * momentum[i] + gradient[i]);
    gradient[i] += (float)(keep * momentum[i]); /* Nesterov's look ahead */
  }
  double squares[LANES] = {0}, total = 1e-30;
  for (size_t i = 0; i < count; i += LANES)
    for (size_t k = 0; k < LANES; k++) squares[k] += (double)gradient[i + k] * gradient[i + k];
  for (size_t k = 0; k < LANES; k++) total += squares[k];
  float scale = (float)(1 / sqrt(total));
  for (size_t i = 0; i < count; i++) gradient[i] *= scale;
  orthogonalise(gradient, (size_t)tensor->rows, (size_t)tensor->columns, scratch, simd);
}

static void find_adam_direction(size_t count, double *momentum, double *variance, float *gradient,
                                int64_t step) {
  const double keep = 0.9, keep_squares = 0.99;
  double unbias = 1 / (1 - maths_exp((double)step * maths_log(keep)));
  double unbias_squares = 1 / (1 - maths_exp((double)step * maths_log(keep_squares)));
  for (size_t i = 0; i < count; i++) {
    double slope = gradient[i];
    momentum[i] = unless_tiny(keep * momentum[i] + (1 - keep) * slope);
    variance[i] = unless_tiny(keep_squares * variance[i] + (1 - keep_squares) * slope * slope);
    gradient[i] = (float)(momentum[i] * unbias / (sqrt(fabs(variance[i]) * unbias_squares) + 1e-8));
  }
}

bool optimiser_step(const Optimiser *settings, const OptimiserState *state, const Tensor *tensor,
                    size_t first, float *gradient, int64_t step, Simd simd, Buffer *scratch) {
  size_t columns = (size_t)tensor->columns, count = (size_t)tensor->rows * columns;
  bool muon = tensor->hidden && tensor->rows % ROWS == 0 && columns % LANES == 0;
  if (muon) {
    float *room = buffer_recycle(scratch, (count + 2 * columns * columns) * sizeof *room);
    if (!room) return false;
    find_muon_direction(tensor, state->momentum + first, gradient, simd, room);
  } else {
    find_adam_direction(count, state->momentum + first, state->variance + first, gradient, step);
  }

  /* The first steps are short, and the mean forgets them quickly. */
  double rate = muon ? settings->rate : settings->rate * settings->adam_ratio;
  if (step < WARM_UP_STEPS) rate *= (double)step / WARM_UP_STEPS;
  double keep = fmin(settings->averaging, (double)step / ((double)step + 9));
  double shrink = 1 - rate * settings->weight_decay;
  double *weights = state->weights + first, *average = state->average + first;
  for (size_t i = 0; i < count; i++) {
    weights[i] = weights[i] * shrink - rate * gradient[i];
    average[i] = keep * average[i] + (1 - keep) * weights[i];
  }
  return true;
}
