/* Sets of points as bits, for boards of up to PLANE_SIZE, which the including file defines. With
 * the size known to the compiler, a set on 9x9 is two registers.
 *
 * Rows are dealt to the words in turn, so a step up or down is nearly always just another word, and
 * no shift carries between words. A spare bit ends each row. A cell is a word's number x 64 + a
 * bit's.
 */
#pragma once

#include "survey/survey.h"

enum { STRIDE = PLANE_SIZE + 1, WORDS = (PLANE_SIZE - 1) / (64 / STRIDE) + 1, CELLS = 64 * WORDS };

static inline int cell_at(int x, int y) { return y % WORDS * 64 + y / WORDS * STRIDE + x; }

static inline int column_of(unsigned cell) { return (int)(cell % 64 % STRIDE); }

static inline int row_of(unsigned cell) { return (int)(cell % 64 / STRIDE * WORDS + cell / 64); }

typedef struct {
  uint64_t words[WORDS];
} Plane;

#define NOTHING ((Plane){{0}})

static inline Plane both(Plane a, Plane b) {
  for (int i = 0; i < WORDS; i++) a.words[i] &= b.words[i];
  return a;
}

static inline Plane either(Plane a, Plane b) {
  for (int i = 0; i < WORDS; i++) a.words[i] |= b.words[i];
  return a;
}

static inline Plane without(Plane a, Plane b) {
  for (int i = 0; i < WORDS; i++) a.words[i] &= ~b.words[i];
  return a;
}

static inline bool any(Plane a) {
  uint64_t bits = 0;
  for (int i = 0; i < WORDS; i++) bits |= a.words[i];
  return bits != 0;
}

static inline int count_of(Plane a) {
  int count = 0;
  for (int i = 0; i < WORDS; i++) count += __builtin_popcountll(a.words[i]);
  return count;
}

static inline Plane only(int cell) {
  Plane a;
  for (int i = 0; i < WORDS; i++) a.words[i] = (uint64_t)(cell >> 6 == i) << (cell & 63);
  return a;
}

static inline bool has(const Plane *a, int cell) { return a->words[cell >> 6] >> (cell & 63) & 1; }

/* The lowest cell alone, or nothing. */
static inline Plane lowest(Plane a) {
  uint64_t wanted = ~UINT64_C(0);
  for (int i = 0; i < WORDS; i++) {
    uint64_t word = a.words[i];
    a.words[i] = word & -word & wanted;
    wanted &= -(uint64_t)(word == 0);
  }
  return a;
}

/* Removes the lowest cell from a set that is not empty, and returns it. */
static inline int take(Plane *a) {
  Plane bit = lowest(*a);
  int cell = 0;
  for (int i = 0; i < WORDS; i++) cell += bit.words[i] ? 64 * i + __builtin_ctzll(bit.words[i]) : 0;
  *a = without(*a, bit);
  return cell;
}

/* The cells that have one of the set to their right, for 1, or to their left, for -1. */
static inline Plane with_across(Plane a, int way) {
  for (int i = 0; i < WORDS; i++) a.words[i] = way > 0 ? a.words[i] >> 1 : a.words[i] << 1;
  return a;
}

/* Likewise above them, or below. */
static inline Plane with_up(Plane a, int way) {
  Plane moved;
  for (int i = 0; i < WORDS; i++) {
    if (way > 0)
      moved.words[i] = i + 1 < WORDS ? a.words[i + 1] : a.words[0] >> STRIDE;
    else
      moved.words[i] = i > 0 ? a.words[i - 1] : a.words[WORDS - 1] << STRIDE;
  }
  return moved;
}

static inline Plane with_either_across(Plane a) {
  return either(with_across(a, 1), with_across(a, -1));
}

static inline Plane with_both_across(Plane a) {
  return both(with_across(a, 1), with_across(a, -1));
}

static inline Plane with_either_up(Plane a) { return either(with_up(a, 1), with_up(a, -1)); }

static inline Plane with_both_up(Plane a) { return both(with_up(a, 1), with_up(a, -1)); }

/* The cells next to any of these, on the board or off it. */
static inline Plane beside(Plane a) { return either(with_either_across(a), with_either_up(a)); }

static inline Plane grown(Plane a, Plane within) { return either(a, both(beside(a), within)); }

/* All that can be reached from `seed` by steps within a set. */
static inline Plane flood(Plane seed, Plane within) {
  for (;;) {
    Plane next = grown(seed, within);
    if (!any(without(next, seed))) return seed;
    seed = next;
  }
}

/* The cells with at least one, two and three of four neighbours in a set. */
typedef struct {
  Plane one, two, three;
} Tally;

/* From the cells with some, and with all, of each of two pairs of neighbours. */
static inline Tally tally_of(Plane some, Plane all, Plane other_some, Plane other_all) {
  return (Tally){either(some, other_some), either(either(all, other_all), both(some, other_some)),
                 either(both(all, other_some), both(other_all, some))};
}

static inline Tally tally_beside(Plane a) {
  return tally_of(with_either_across(a), with_both_across(a), with_either_up(a), with_both_up(a));
}

static inline Tally tally_diagonal(Plane a) {
  Plane some = with_either_across(a), all = with_both_across(a);
  return tally_of(with_up(some, 1), with_up(all, 1), with_up(some, -1), with_up(all, -1));
}

static inline int at_most(int value, int most) { return value < most ? value : most; }
