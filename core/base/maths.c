#include "base/maths.h"

#include <float.h>
#include <math.h>
#include <stdint.h>
#include <string.h>

/* ln 2 in two parts; the first is short enough that its multiples by an exponent are exact. */
static const double LN2_HIGH = 0x1.62e42fee00000p-1, LN2_LOW = 0x1.a39ef35793c76p-33;

double maths_exp(double x) {
  if (isnan(x)) return x;
  if (x > 710) return INFINITY;
  if (x < -746) return 0;
  /* e^x = 2^k e^r, where r is small enough for a short Taylor series. */
  double k = floor(x * M_LOG2E + 0.5);
  double r = (x - k * LN2_HIGH) - k * LN2_LOW;
  double series = 1;
  for (int n = 14; n > 0; n--) series = 1 + series * r / n;
  return ldexp(series, (int)k);
}

/* x as m 2^k, with m from sqrt(1/2) up to sqrt(2). Normal numbers need a logarithm each, so this
 * has neither a call nor a branch that is hard to predict. */
static double near_one(double x, int *k) {
  static const uint64_t SQRT_HALF_BITS = 0x3fe6a09e667f3bcd, ONE_BITS = 0x3ff0000000000000;
  int scaled = x < DBL_MIN ? 54 : 0;
  if (scaled) x *= 0x1p54;
  uint64_t bits = 0;
  memcpy(&bits, &x, sizeof bits);
  int exponent = (int)((bits + (ONE_BITS - SQRT_HALF_BITS)) >> 52) - 1023;
  bits -= (uint64_t)exponent << 52;
  memcpy(&x, &bits, sizeof x);
  *k = exponent - scaled;
  return x;
}

double maths_log(double x) {
  if (!(x > 0 && x <= DBL_MAX)) return x == 0 ? -INFINITY : x > 0 ? x : NAN;
  /* ln x = k ln 2 + 2 artanh((m - 1) / (m + 1)), with m near 1. */
  int k = 0;
  double m = near_one(x, &k);
  double s = (m - 1) / (m + 1), series = 1.0 / 23;
#pragma GCC unroll 11
  for (int n = 21; n > 0; n -= 2) series = series * s * s + 1.0 / n;
  return k * LN2_HIGH + (2 * s * series + k * LN2_LOW);
}
