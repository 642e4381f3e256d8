#include "base/elementary.h"

#include <math.h>
#include <stdbool.h>

#include "base/maths.h"

/* A number with twice a double's precision (Dekker 1971). `fma` is exact on every machine. */
typedef struct {
  double high, low;
} Wide;

static const Wide LN2 = {0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56};

static Wide add(Wide a, Wide b) {
  double sum = a.high + b.high, from_b = sum - a.high;
  double low = (a.high - (sum - from_b)) + (b.high - from_b) + (a.low + b.low), high = sum + low;
  return (Wide){high, low - (high - sum)};
}

static Wide times(Wide a, double b) {
  double product = a.high * b;
  return (Wide){product, fma(a.high, b, -product) + a.low * b};
}

static Wide over(Wide a, Wide b) {
  double quotient = a.high / b.high;
  return (Wide){quotient, add(a, times(b, -quotient)).high / b.high};
}

static Wide wide(double x) { return (Wide){x, 0}; }

/* As maths_log, for a finite x above 0. */
static Wide wide_log(double x) {
  int k = 0;
  double m = frexp(x, &k);
  if (m < M_SQRT1_2) {
    m *= 2;
    k--;
  }
  Wide s = over(wide(2 * (m - 1)), add(wide(m), wide(1)));
  double square = s.high * s.high / 4, series = 0;
  for (int n = 27; n > 1; n -= 2) series = (series + 1.0 / n) * square;
  return add(times(LN2, k), add(s, wide(s.high * series + s.low * square)));
}

static double wide_exp(Wide x) {
  double k = floor(x.high * M_LOG2E + 0.5), series = 0;
  Wide r = add(x, times(LN2, -k));
  for (int n = 16; n > 2; n--) series = (series + 1) * r.high * (1.0 / n);
  Wide half_square = times(wide(r.high), r.high / 2);
  Wide sum = add(add(wide(1), wide(r.high)), add(half_square, wide(half_square.high * series)));
  return ldexp(sum.high + (sum.low + sum.high * r.low), (int)k);
}

double elementary_pow(double x, double y) {
  if (y == 0 || x == 1) return 1;
  if (isnan(x) || isnan(y)) return x + y;
  bool whole = floor(y) == y, negative = signbit(x) && whole && floor(y / 2) != y / 2;
  if (x < 0 && isfinite(x) && !whole) return NAN;
  double size = fabs(x), result = (size > 1) == (y > 0) ? INFINITY : 0;
  if (size == 1) {
    result = 1;
  } else if (y == 0.5 || y == -1) {
    result = y > 0 ? sqrt(size) : 1 / size;
  } else if (size > 0 && isfinite(size)) {
    Wide exponent = times(wide_log(size), y);
    if (fabs(exponent.high) < 750) result = wide_exp(exponent);
  }
  return negative ? -result : result;
}

double elementary_log(double x, double base) {
  bool ordinary = x > 0 && base > 0 && isfinite(x) && isfinite(base) && base != 1;
  if (!ordinary) return maths_log(x) / maths_log(base);
  Wide quotient = over(wide_log(x), wide_log(base));
  return quotient.high + quotient.low;
}

/* The sine of x plus so many quarter turns. The first two parts of pi / 2 are short enough that
 * their multiples are exact (Cody and Waite 1980). */
static double sine(double x, int quarters) {
  if (!isfinite(x)) return NAN;
  if (fabs(x) > 1e6) x = fmod(x, 2 * M_PI);
  double k = floor(x * M_2_PI + 0.5);
  double r = (x - k * 0x1.921fb544p0) - k * 0x1.0b4611a6p-34 - k * 0x1.3198a2e037073p-69;
  quarters += (int)k;
  double series = 0;
  for (int n = 19 - (quarters & 1); n > 1; n -= 2)
    series = -(1 + series) * r * r * (1.0 / (n * (n - 1)));
  double value = quarters & 1 ? 1 + series : r + r * series;
  return quarters & 2 ? -value : value;
}

double elementary_sin(double x) { return x == 0 ? x : sine(x, 0); }

double elementary_cos(double x) { return sine(x, 1); }

/* For t from 0 to 1. */
static double arctangent(double t) {
  double base = t > M_SQRT2 - 1 ? M_PI_4 : 0, series = 0;
  if (base > 0) t = (t - 1) / (t + 1);
  for (int n = 45; n > 1; n -= 2) series = -(series + 1.0 / n) * t * t;
  return base + (t + t * series);
}

double elementary_atan2(double y, double x) {
  if (isnan(x) || isnan(y)) return x + y;
  double across = fabs(x), up = fabs(y), angle = up == 0 ? 0 : M_PI_4;
  if (up < across) angle = arctangent(up / across);
  if (up > across) angle = M_PI_2 - arctangent(across / up);
  return copysign(signbit(x) ? M_PI - angle : angle, y);
}
