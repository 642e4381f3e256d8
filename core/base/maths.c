#include "base/maths.h"

#include <math.h>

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

double maths_log(double x) {
  if (x == 0) return -INFINITY;
  if (isnan(x) || x < 0) return NAN;
  if (isinf(x)) return x;
  /* ln x = k ln 2 + 2 artanh((m - 1) / (m + 1)), with m near 1. */
  int k = 0;
  double m = frexp(x, &k);
  if (m < M_SQRT1_2) {
    m *= 2;
    k--;
  }
  double s = (m - 1) / (m + 1), series = 0;
  for (int n = 23; n > 0; n -= 2) series = series * s * s + 1.0 / n;
  return k * LN2_HIGH + (2 * s * series + k * LN2_LOW);
}
