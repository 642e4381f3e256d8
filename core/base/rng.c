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

/* The polar method (Marsaglia and Bray 1964), which needs no cosine. */
double rng_normal(Rng *rng) {
  for (;;) {
    double x = 2 * rng_float(rng) - 1;
    double y = 2 * rng_float(rng) - 1;
    double square = x * x + y * y;
    if (square > 0 && square < 1) return x * sqrt(-2 * maths_log(square) / square);
  }
}
