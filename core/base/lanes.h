/* Vectors of eight 16-bit integers, for the portable kernels. Compilers map them to what the
 * processor has: NEON on Arm, and SSE2 on x86-64. */
#pragma once

#include <stdint.h>
#include <string.h>

enum { LANE_COUNT = 8 };

typedef int16_t Lanes __attribute__((vector_size(2 * LANE_COUNT)));

static inline Lanes lanes_load(const int16_t *from) {
  Lanes lanes;
  memcpy(&lanes, from, sizeof lanes);
  return lanes;
}

static inline void lanes_store(int16_t *to, Lanes lanes) { memcpy(to, &lanes, sizeof lanes); }

static inline Lanes lanes_of(int16_t value) { return (Lanes){0} + value; }

/* `yes` in the lanes where a comparison held, and `no` in the others. */
static inline Lanes lanes_pick(Lanes comparison, Lanes yes, Lanes no) {
  return (comparison & yes) | (~comparison & no);
}

static inline Lanes lanes_max(Lanes a, Lanes b) { return lanes_pick(a > b, a, b); }

/* Vector types have no widening multiplication, but compilers know this loop, and give it the
 * processor's own: smlal or pmaddwd. */
static inline int32_t lanes_dot(const int16_t *a, const int16_t *b, size_t vectors) {
  int32_t sum = 0;
  for (size_t i = 0; i < vectors * LANE_COUNT; i++) sum += a[i] * b[i];
  return sum;
}
