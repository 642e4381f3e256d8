/* Bit planes (bitboards): sets of points, for boards of up to PLANE_SIZE, which the including file
 * defines. Because the compiler knows the size, a plane for 9x9 fits in one vector register.
 *
 * Row y is in word y % WORDS. A step up or down is therefore nearly always just a change of word,
 * and no shift carries between words. A padding bit ends each row. A point's index in a plane is
 * called its cell, and is 64 times its word's number plus its bit's number.
 *
 * Planes are passed by value. The operations avoid branches, which would be hard to predict. */
#pragma once

#include "games/go/features/features.h"

enum { STRIDE = PLANE_SIZE + 1, WORDS = (PLANE_SIZE - 1) / (64 / STRIDE) + 1, CELLS = 64 * WORDS };

static inline int cell_at(int x, int y) { return y % WORDS * 64 + y / WORDS * STRIDE + x; }

static inline int column_of(unsigned cell) { return (int)(cell % 64 % STRIDE); }

static inline int row_of(unsigned cell) { return (int)(cell % 64 / STRIDE * WORDS + cell / 64); }

/* Two words, as a vector of the size that every processor has. If WORDS is odd, the word that is
 * left over lies off the board. */
typedef uint64_t Pair __attribute__((vector_size(16)));

enum { PAIRS = (WORDS + 1) / 2 };

typedef struct {
  Pair pairs[PAIRS];
} Plane;

#define EMPTY_PLANE ((Plane){{{0}}})
#define WORD(plane, i) (plane).pairs[(i) / 2][(i) % 2]

/* Intersection, union, difference and symmetric difference. */
static inline Plane both(Plane a, Plane b) {
  for (int i = 0; i < PAIRS; i++) a.pairs[i] &= b.pairs[i];
  return a;
}

static inline Plane either(Plane a, Plane b) {
  for (int i = 0; i < PAIRS; i++) a.pairs[i] |= b.pairs[i];
  return a;
}

static inline Plane without(Plane a, Plane b) {
  for (int i = 0; i < PAIRS; i++) a.pairs[i] &= ~b.pairs[i];
  return a;
}

static inline Plane just_one(Plane a, Plane b) {
  for (int i = 0; i < PAIRS; i++) a.pairs[i] ^= b.pairs[i];
  return a;
}

static inline Plane only_if(bool condition, Plane a) {
  for (int i = 0; i < PAIRS; i++) a.pairs[i] &= -(uint64_t)condition;
  return a;
}

/* Adds the cells of `more` to a set. */
static inline void include(Plane *a, Plane more) { *a = either(*a, more); }

static inline bool any(Plane a) {
  Pair bits = {0};
  for (int i = 0; i < PAIRS; i++) bits |= a.pairs[i];
  return (bits[0] | bits[1]) != 0;
}

static inline int popcount(Plane a) {
  int count = 0;
  for (int i = 0; i < WORDS; i++) count += __builtin_popcountll(WORD(a, i));
  return count;
}

/* The set of one cell. */
static inline Plane singleton(int cell) {
  Plane a;
  for (int i = 0; i < PAIRS; i++)
    a.pairs[i] = (Pair){cell >> 6 == 2 * i, cell >> 6 == 2 * i + 1} << (cell & 63);
  return a;
}

static inline bool has(const Plane *a, unsigned cell) {
  return WORD(*a, cell / 64) >> cell % 64 & 1;
}

/* The set of the lowest cell alone; empty if `a` is empty. */
static inline Plane lowest(Plane a) {
  Pair wanted = ~(Pair){0};
  for (int i = 0; i < PAIRS; i++) {
    Pair words = a.pairs[i], vacant = (Pair)(words == 0);
    a.pairs[i] = words & -words & wanted & (Pair){~UINT64_C(0), vacant[0]};
    wanted &= vacant & (Pair){vacant[1], vacant[0]};
  }
  return a;
}

/* Lists the cells of a set, lowest first, and counts them. */
static inline int list_cells(Plane a, uint16_t cells[CELLS]) {
  int count = 0;
  for (int i = 0; i < WORDS; i++)
    for (uint64_t rest = WORD(a, i); rest; rest &= rest - 1)
      cells[count++] = (uint16_t)(64 * i + __builtin_ctzll(rest));
  return count;
}

/* The cells whose right neighbour (way 1) or left neighbour (way -1) is in the set. */
static inline Plane with_across(Plane a, int way) {
  for (int i = 0; i < PAIRS; i++) a.pairs[i] = way > 0 ? a.pairs[i] >> 1 : a.pairs[i] << 1;
  return a;
}

/* The cells whose upper neighbour (way 1) or lower neighbour (way -1) is in the set. */
static inline Plane with_up(Plane a, int way) {
  enum { LAST = PAIRS - 1 };
  Plane moved;
  if (way > 0) {
    Pair wrapped = a.pairs[0] >> STRIDE;
    for (int i = 0; i < LAST; i++) moved.pairs[i] = (Pair){a.pairs[i][1], a.pairs[i + 1][0]};
    moved.pairs[LAST] = WORDS % 2 ? wrapped : (Pair){a.pairs[LAST][1], wrapped[0]};
  } else {
    Pair wrapped = a.pairs[LAST] << STRIDE;
    moved.pairs[0] = (Pair){wrapped[(WORDS - 1) % 2], a.pairs[0][0]};
    for (int i = 1; i < PAIRS; i++) moved.pairs[i] = (Pair){a.pairs[i - 1][1], a.pairs[i][0]};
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

/* The cells adjacent to any cell of the set. They may lie off the board. */
static inline Plane neighbours(Plane a) { return either(with_either_across(a), with_either_up(a)); }

/* The set, and those of its neighbours that are in `within`. */
static inline Plane dilate(Plane a, Plane within) { return either(a, both(neighbours(a), within)); }

/* `seed`, and every cell that can be reached from it by steps inside `within`. */
static inline Plane flood_fill(Plane seed, Plane within) {
  for (;;) {
    Plane next = dilate(seed, within);
    if (!any(without(next, seed))) return seed;
    seed = next;
  }
}

/* The cells that have at least one, at least two and at least three of their four neighbours (or
 * four diagonal neighbours) in a set. */
typedef struct {
  Plane one, two, three;
} Counts;

/* Adds the counts for two pairs of neighbours. For each pair, `some` is the cells that have at
 * least one of the pair in the set, and `all` is those that have both. */
static inline Counts add_counts(Plane some, Plane all, Plane other_some, Plane other_all) {
  return (Counts){either(some, other_some), either(either(all, other_all), both(some, other_some)),
                  either(both(all, other_some), both(other_all, some))};
}

static inline Counts count_neighbours(Plane a) {
  return add_counts(with_either_across(a), with_both_across(a), with_either_up(a), with_both_up(a));
}

static inline Counts count_diagonals(Plane a) {
  Plane some = with_either_across(a), all = with_both_across(a);
  return add_counts(with_up(some, 1), with_up(all, 1), with_up(some, -1), with_up(all, -1));
}

static inline int at_most(int value, int most) { return value < most ? value : most; }
