/* The fast path for linear neurons that see Go's features. One row of their matrix is a table for
 * each feature and for each ring of the window, so a move's sum is a lookup in each. The tables are
 * scaled so that no sum overflows 16 bits, and every kernel gives the same bits. */
#pragma once

#include "base/simd.h"
#include "games/go/features/features.h"

enum { TABLE_SIZE = 16, WINDOW_RINGS = 4 };

/* The last two of the window's rings are mirror images, and so are one. */
static inline int ring_of(int window_point) {
  return window_point / 4 < WINDOW_RINGS ? window_point / 4 : WINDOW_RINGS - 1;
}

typedef struct {
  _Alignas(64) int16_t features[FEATURE_COUNT][TABLE_SIZE];
  int16_t rings[WINDOW_RINGS][TABLE_SIZE];
  int32_t bias;
  double one; /* what a logit of 1 is */
} Tables;

/* Sets the sum of each candidate. */
void tables_sum(const Tables *tables, const GoFeatures *found, Simd simd, int32_t *sums);
