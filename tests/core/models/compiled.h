/* Compiled models for tests, and the instruction sets to compare. */
#pragma once

#include "evolve/family.h"
#include "tests/core/testing.h"

/* The model and its scratch memory are one allocation, which evaluator_free releases. */
static inline Evaluator evaluator_new(const Family *family, int member) {
  enum { MOST_SCRATCH = 1 << 23 };
  size_t bytes = model_round_up(family->bytes(family, member));
  Model *model = aligned_alloc(MODEL_ALIGNMENT, bytes + MOST_SCRATCH);
  Buffer scratch = {0};
  if (!model || !family->compile(family, member, model, &scratch)) abort();
  buffer_release(&scratch);
  assert_true(model->scratch_bytes <= MOST_SCRATCH);
  return evaluator_start(model, (char *)model + bytes);
}

static inline void evaluator_free(Evaluator *evaluator) { free((void *)evaluator->model); }

static inline void assert_same_prediction(unsigned heads, const Prediction *a,
                                          const Prediction *b) {
  if (heads & MODEL_VALUE) assert_memory_equal(&a->value, &b->value, sizeof a->value);
  if (heads & MODEL_OWNERSHIP) {
    assert_int_equal(a->cells, b->cells);
    assert_memory_equal(&a->lead, &b->lead, sizeof a->lead);
    assert_memory_equal(a->ownership, b->ownership, (size_t)a->cells * sizeof *a->ownership);
  }
  if (!(heads & MODEL_SCORES)) return;
  assert_int_equal(a->count, b->count);
  assert_memory_equal(a->moves, b->moves, (size_t)a->count * sizeof *a->moves);
  assert_memory_equal(a->scores, b->scores, (size_t)a->count * sizeof *a->scores);
}

/* A test that compares one vector kernel with the scalar one. It is reported as skipped on a
 * processor that cannot run that kernel. */
#define KERNEL_TEST(test, simd)                                                                    \
  {                                                                                                \
#test " (" #simd ")", test, NULL, NULL, &(Simd) { simd }                                       \
  }
#define KERNEL_TESTS(test)                                                                         \
  KERNEL_TEST(test, SIMD_AVX2), KERNEL_TEST(test, SIMD_AVX512), KERNEL_TEST(test, SIMD_AVX512_BF16)

static inline Simd kernel_under_test(void **state) {
  Simd simd = *(const Simd *)*state;
  if (!simd_supported(simd)) {
    print_message("This processor cannot run the %s kernels, so they were not compared.\n",
                  simd_name(simd));
    skip();
  }
  return simd;
}
