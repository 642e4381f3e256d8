/* Bitboards for playouts: sets of points on a board of up to 10x10. A set is a vector of two words,
 * so that &, | and ~ are one instruction on most processors.
 *
 * The point (x, y) is cell 11 y + x, so a column of padding ends each row. Even cells are in one
 * word and odd cells in the other, like the colours of a chessboard. A point's neighbours are then
 * all in the other word and its diagonals in its own, and no shift ever carries between the words.
 *
 * The operations avoid branches, because a playout's moves are too random to predict. */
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

/* A mask of all cells if the set has at most one member, and of none otherwise. Masking with it
 * takes the place of a branch. */
static inline Bits bits_if_single(Bits a) {
  Bits other = bits_swapped(a), either = a | other, more = (either & (either - 1)) | (a & other);
  return 0 - ((more - 1) >> 63);
}

/* Some member of the set, which must not be empty. */
static inline unsigned bits_first(Bits a) {
  return 2 * (unsigned)__builtin_ctzll(a[0] ? a[0] : a[1]) + !a[0];
}

/* The cells adjacent to any member of the set, padding included. */
static inline Bits bits_beside(Bits a) {
  Bits other = bits_swapped(a);
  other += other & (Bits){UINT64_MAX, 0};
  return other | other >> 1 | other << 5 | other >> 6;
}

#define BITS_ONES UINT64_C(0x0101010101010101)

/* Sets byte n of counts[i] to the number of bits in bytes 0 to n of word i. The bits are added by
 * hand because baseline x86-64 has no population count. */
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

/* The bit offset (8 times the index) of the first byte of the running counts that exceeds
 * `rank`. */
static inline unsigned bits_first_above(uint64_t counts, uint64_t rank) {
  return (unsigned)__builtin_ctzll((counts + (0x7f - rank) * BITS_ONES) & BITS_ONES * 0x80) - 7;
}

/* A uniform random integer below `count`, which is at most 256. */
static inline uint64_t bits_rank(Rng *rng, uint64_t count) {
  return (rng_next(rng) >> 8) * count >> 56;
}

/* A uniform random member of a set that is not empty. Broadword selection finds the word, then the
 * byte, then the bit that has a random rank. */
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
