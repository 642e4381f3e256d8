/* Versions of exp and log that give the same bits on every processor, as libm's do not. They use
 * only operations that IEEE 754 rounds exactly, and are accurate to a few units in the last
 * place. */
#pragma once

double maths_exp(double x);
double maths_log(double x);

/* The power of two that makes numbers up to this size safe to square and to sum; 1 if they are so
 * already. Multiplying by it is exact, and so changes no ratio. */
static inline double maths_safe_scale(double size) {
  if (size > 0x1p400) return 0x1p-700;
  return size < 0x1p-400 ? 0x1p700 : 1;
}

/* tanh as a rational function, within 0.0001, for inner loops. It reaches 1 at 4.97. */
static inline float maths_tanh(float x) {
  const float limit = 4.97F;
  x = x < -limit ? -limit : x;
  x = x > limit ? limit : x;
  float s = x * x;
  return x * (135135 + s * (17325 + s * (378 + s))) / (135135 + s * (62370 + s * (3150 + s * 28)));
}
