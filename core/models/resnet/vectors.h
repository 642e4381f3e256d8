/* The vector types and small loops that the kernels share. A kernel's file first defines
 *
 *   TARGET   the attribute that lets a function use its instructions
 *   LANES    the floats in a vector: 4, 8 or 16
 *
 * No result here depends on LANES. Counts of floats are multiples of RESNET_PANEL.
 */
#pragma once

#include "models/resnet/network.h"

#define INLINE static inline __attribute__((always_inline)) TARGET
#define UNROLLED _Pragma("GCC unroll 16")

typedef float Floats __attribute__((vector_size(4 * LANES)));
typedef uint32_t Words __attribute__((vector_size(4 * LANES)));
typedef int32_t Integers __attribute__((vector_size(4 * LANES)));

enum { PANEL_VECTORS = RESNET_PANEL / LANES };

INLINE Floats load(const void *from) {
  Floats vector;
  memcpy(&vector, from, sizeof vector);
  return vector;
}

INLINE void store(void *to, Floats vector) { memcpy(to, &vector, sizeof vector); }

/* Subtracting zero changes no number, so compilers only broadcast. */
INLINE Floats splat(float x) { return x - (Floats){0}; }

/* `x` in the lanes where a comparison held, and 0 in the others. */
#define WHERE(comparison, x) ((Floats)((Words)(comparison) & (Words)(x)))

INLINE void add(float *to, const float *from, int count) {
  for (int i = 0; i < count; i += LANES) store(to + i, load(to + i) + load(from + i));
}

INLINE void add_scaled(float *to, float scale, const float *from, int count) {
  for (int i = 0; i < count; i += LANES) store(to + i, load(to + i) + scale * load(from + i));
}

/* to = bias + inputs * matrix, with the rows added in order. */
INLINE void transform(float *to, const float *bias, const float *inputs, const float *matrix,
                      int rows, int columns) {
  for (int i = 0; i < columns; i += LANES) {
    Floats sum = load(bias + i);
    for (ptrdiff_t row = 0; row < rows; row++)
      sum += inputs[row] * load(matrix + row * columns + i);
    store(to + i, sum);
  }
}

/* Sixteen sums take every sixteenth product each, and are then folded in half four times. */
INLINE float dot(const float *a, const float *b, int count) {
  Floats sums[PANEL_VECTORS] = {0};
  for (int i = 0; i < count; i += RESNET_PANEL) {
    UNROLLED for (ptrdiff_t v = 0; v < PANEL_VECTORS; v++) {
      sums[v] += load(a + i + v * LANES) * load(b + i + v * LANES);
    }
  }
  float __attribute__((vector_size(16))) quarters[4], four;
  memcpy(quarters, sums, sizeof quarters);
  four = (quarters[0] + quarters[2]) + (quarters[1] + quarters[3]);
  return (four[0] + four[2]) + (four[1] + four[3]);
}
