#include "base/rng.h"

#include <math.h>

#include "base/maths.h"

uint64_t rng_up_to(Rng *rng, uint64_t last) {
  if (last == 0) return 0;
  uint64_t mask = UINT64_MAX >> __builtin_clzll(last);
  for (;;) {
    uint64_t value = rng_next(rng) & mask;
    if (value <= last) return value;
  }
}

/* The polar method (Marsaglia and Bray 1964), which needs no cosine and gives two at a time. */
static void draw_pair(Rng *rng, double pair[2]) {
  for (;;) {
    double x = 2 * rng_float(rng) - 1;
    double y = 2 * rng_float(rng) - 1;
    double square = x * x + y * y;
    if (square <= 0 || square >= 1) continue;
    double stretch = sqrt(-2 * maths_log(square) / square);
    pair[0] = x * stretch;
    pair[1] = y * stretch;
    return;
  }
}

double rng_normal(Rng *rng) {
  double pair[2];
  draw_pair(rng, pair);
  return pair[0];
}

void rng_normals(Rng *rng, double *values, int count) {
  for (int i = 0; i + 1 < count; i += 2) draw_pair(rng, values + i);
  if (count % 2 == 1) values[count - 1] = rng_normal(rng);
}
