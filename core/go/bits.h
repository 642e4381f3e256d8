/* Sets of points on a board of up to 10x10, as a vector of two words, so that &, | and ~ are one
 * instruction on most processors.
 *
 * Cell y x 11 + x is a point, so a column of padding ends each row. Even cells are in one word and
 * odd ones in the other, like the colours of a chessboard: a point's neighbours are all in the
 * other word, its diagonals in its own, and no shift ever carries between the two.
 */
#pragma once

#include <stdbool.h>

#include "base/rng.h"

enum { BITS_MAX_SIZE = 10, BITS_ROW = 11, BITS_CELLS = BITS_MAX_SIZE * BITS_ROW };

typedef uint64_t Bits __attribute__((vector_size(16)));

static inline Bits bits_swapped(Bits a) { return (Bits){a[1], a[0]}; }

static inline bool bits_any(Bits a) { return (a | bits_swapped(a))[0] != 0; }

static inline Bits bits_of(unsigned cell) {
  uint64_t bit = UINT64_C(1) << cell / 2, odd = bit & -(uint64_t)(cell & 1);
  return (Bits){bit ^ odd, odd};
}

/* Every cell if the set has at most one, and otherwise none: a test to use without a branch. */
static inline Bits bits_if_single(Bits a) {
  Bits other = bits_swapped(a), either = a | other, more = (either & (either - 1)) | (a & other);
  return 0 - ((more - 1) >> 63);
}

/* The set must not be empty. */
static inline unsigned bits_first(Bits a) {
  return 2 * (unsigned)__builtin_ctzll(a[0] ? a[0] : a[1]) + !a[0];
}

/* Every cell next to one of these, padding included. */
static inline Bits bits_beside(Bits a) {
  Bits other = bits_swapped(a);
  other += other & (Bits){UINT64_MAX, 0};
  return other | other >> 1 | other << 5 | other >> 6;
}

#define BITS_ONES UINT64_C(0x0101010101010101)

/* Byte n of each word counts the bits in its bytes 0 to n. Baseline x86-64 has no population count.
 */
static inline void bits_running_counts(Bits a, uint64_t counts[2]) {
  a -= a >> 1 & BITS_ONES * 0x55;
  a = (a & BITS_ONES * 0x33) + (a >> 2 & BITS_ONES * 0x33);
  a = (a + (a >> 4)) & BITS_ONES * 0x0f;
  for (int i = 0; i < 2; i++) counts[i] = a[i] * BITS_ONES;
}

static inline int bits_count(Bits a) {
  uint64_t counts[2];
  bits_running_counts(a, counts);
  return (int)((counts[0] + counts[1]) >> 56);
}

/* Eight times the first byte of some running counts that is above `rank`. */
static inline unsigned bits_first_above(uint64_t counts, uint64_t rank) {
  return (unsigned)__builtin_ctzll((counts + (0x7f - rank) * BITS_ONES) & BITS_ONES * 0x80) - 7;
}

/* Uniform below `count`, which is at most 256. */
static inline uint64_t bits_rank(Rng *rng, uint64_t count) {
  return (rng_next(rng) >> 8) * count >> 56;
}

/* A uniform member of a set that is not empty, by broadword selection. */
static inline unsigned bits_draw(Bits a, Rng *rng) {
  uint64_t both[2];
  bits_running_counts(a, both);
  uint64_t rank = bits_rank(rng, (both[0] + both[1]) >> 56);
  uint64_t odd = -(uint64_t)(rank >= both[0] >> 56);
  uint64_t word = a[0] ^ ((a[0] ^ a[1]) & odd), counts = both[0] ^ ((both[0] ^ both[1]) & odd);
  rank -= both[0] >> 56 & odd;

  unsigned shift = bits_first_above(counts, rank);
  rank -= counts << 8 >> shift & 0xff;
  uint64_t spread = (word >> shift & 0xff) * BITS_ONES & UINT64_C(0x8040201008040201);
  counts = ((spread + BITS_ONES * 0x7f) >> 7 & BITS_ONES) * BITS_ONES;
  return 2 * (shift + bits_first_above(counts, rank) / 8) + (odd & 1);
}
