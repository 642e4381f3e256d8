#include "base/elementary.h"

#include <float.h>
#include <math.h>

#include "base/rng.h"
#include "tests/core/testing.h"

static void assert_within(double units, double found, double expected) {
  if (isnan(expected) || isinf(expected) || expected == 0) {
    assert_true(isnan(expected) ? isnan(found) : found == expected);
    assert_true(isnan(expected) || !signbit(found) == !signbit(expected));
  } else {
    assert_true(fabs(found - expected) <= units * fmax(DBL_EPSILON * fabs(expected), DBL_TRUE_MIN));
  }
}

static void agrees_with_the_c_library(void **unused) {
  (void)unused;
  Rng rng = rng_seeded(1);
  for (int i = 0; i < 100000; i++) {
    double x = ldexp(rng_normal(&rng), rng_below(&rng, 30) - 15), y = 10 * rng_normal(&rng);
    assert_within(1, elementary_pow(fabs(x), y), pow(fabs(x), y));
    assert_within(2, elementary_log(fabs(x), 2), log2(fabs(x)));
    assert_within(2, elementary_sin(x), sin(x));
    assert_within(2, elementary_cos(x), cos(x));
    assert_within(3, elementary_atan2(y, x), atan2(y, x));
  }
}

static void agrees_on_special_values(void **unused) {
  (void)unused;
  static const double sizes[] = {0, DBL_TRUE_MIN, 0.5, 1, 2, 3, 1074, 1e300, INFINITY, NAN};
  enum { COUNT = 2 * sizeof sizes / sizeof *sizes };
  for (int i = 0; i < COUNT * COUNT; i++) {
    double x = (i % 2 ? -1 : 1) * sizes[i % COUNT / 2],
           y = (i / COUNT % 2 ? -1 : 1) * sizes[i / COUNT / 2];
    assert_within(1, elementary_pow(x, y), pow(x, y));
    assert_within(2, elementary_atan2(y, x), atan2(y, x));
  }
}

static void powers_that_a_double_holds_are_exact(void **unused) {
  (void)unused;
  for (int base = 2; base < 2000; base++) {
    double power = 1;
    for (int exponent = 0; power < 0x1p53; exponent++) {
      assert_true(elementary_pow(base, exponent) == power);
      assert_true(elementary_log(power, base) == exponent);
      power *= base;
    }
    assert_true(elementary_pow(pow(base, 4), 0.25) == base);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(agrees_with_the_c_library),
      cmocka_unit_test(agrees_on_special_values),
      cmocka_unit_test(powers_that_a_double_holds_are_exact),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
