#include <math.h>
#include <stdatomic.h>

#include "base/checksum.h"
#include "base/maths.h"
#include "base/order.h"
#include "os/pool.h"
#include "tests/core/testing.h"

static void exp_and_log_match_libm(void **state) {
  (void)state;
  Rng rng = rng_seeded(1);
  for (int i = 0; i < 100000; i++) {
    double x = 1400 * rng_float(&rng) - 700, y = exp(x), near_one = 0.5 + rng_float(&rng);
    assert_true(fabs(maths_exp(x) / y - 1) < 1e-15);
    assert_true(fabs(maths_log(y) - log(y)) <= 1e-15 * fabs(log(y)));
    assert_true(fabs(maths_log(near_one) - log(near_one)) <= 1e-15 * fabs(log(near_one)));
  }
  assert_true(maths_exp(0) == 1 && maths_exp(-1e9) == 0 && isinf(maths_exp(1e9)));
  assert_true(maths_log(1) == 0 && isinf(maths_log(0)) && isnan(maths_log(-1)));
}

static void generator_and_checksum_are_the_published_ones(void **state) {
  (void)state;
  Rng rng = {0};
  assert_int_equal(rng_next(&rng), UINT64_C(0xe220a8397b1dcdaf));
  assert_int_equal(checksum("a", 1), UINT64_C(0xaf63dc4c8601ec8c));
}

static void draws_have_their_distributions(void **state) {
  (void)state;
  enum { DRAWS = 140000 };
  Rng rng = rng_seeded(2);
  int below[7] = {0}, up_to[7] = {0}, first[7] = {0};
  double sum = 0, squares = 0;
  for (int i = 0; i < DRAWS; i++) {
    Rng branch = rng_branch(rng_seeded(3), (uint64_t)i);
    first[rng_below(&branch, 7)]++;
    below[rng_below(&rng, 7)]++;
    up_to[rng_up_to(&rng, 6)]++;
    double x = rng_normal(&rng);
    sum += x;
    squares += x * x;
  }
  for (int i = 0; i < 7; i++) {
    assert_in_range(below[i], 19400, 20600);
    assert_in_range(up_to[i], 19400, 20600);
    assert_in_range(first[i], 19400, 20600);
  }
  assert_true(fabs(sum / DRAWS) < 0.01 && fabs(squares / DRAWS - 1) < 0.02);
}

static void ordering_is_stable_with_nan_last(void **state) {
  (void)state;
  Rng rng = rng_seeded(4);
  for (int count = 0; count < 100; count++) {
    double values[100] = {0};
    int order[100], scratch[100];
    for (int i = 0; i < count; i++)
      values[i] = rng_below(&rng, 5) ? (double)rng_below(&rng, 6) : NAN;
    order_descending(values, count, order, scratch);
    for (int i = 1; i < count; i++) {
      double a = fmax(values[order[i - 1]], -1), b = fmax(values[order[i]], -1);
      assert_true(a > b || (a == b && order[i - 1] < order[i]));
    }
  }
}

static void note_worker(void *context, int worker) {
  atomic_fetch_add((atomic_int *)context, 1 << worker);
}

static void pool_runs_each_worker_once(void **state) {
  (void)state;
  Pool *pool = pool_create();
  for (int round = 0; round < 200; round++) {
    int workers = 1 + round * 5 % 7;
    atomic_int seen = 0;
    pool_run(pool, workers, note_worker, &seen);
    assert_int_equal(seen, (1 << workers) - 1);
  }
  pool_destroy(pool);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(exp_and_log_match_libm),
      cmocka_unit_test(generator_and_checksum_are_the_published_ones),
      cmocka_unit_test(draws_have_their_distributions),
      cmocka_unit_test(ordering_is_stable_with_nan_last),
      cmocka_unit_test(pool_runs_each_worker_once),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
