/* The fast way to an n-tuple network's sum, for a game on bitboards.
 *
 * Each image of a tuple has a lane, which holds the index of its weight. An index is linear in the
 * cells' states, so changing a cell adds a fixed row to all the lanes at once. Lanes have 16 bits,
 * and count from a base that each block of them shares.
 *
 * Sums are taken in one order everywhere: lane i goes to partial sum i mod LOOKUP_BLOCK, and
 * lookup_fold joins those.
 */
#pragma once

#include "base/simd.h"
#include "models/ntuple/tuples.h"

enum { LOOKUP_BLOCK = 8, LOOKUP_MAX_LANES = 2048 };

static inline double lookup_fold(const double sums[LOOKUP_BLOCK]) {
  return ((sums[0] + sums[1]) + (sums[2] + sums[3])) + ((sums[4] + sums[5]) + (sums[6] + sums[7]));
}

/* It is read-only once built, and points to the weights. Spare lanes point to the weight after the
 * last, which must be 0. */
typedef struct {
  int lanes;  /* in each row; 0 if the tuples do not suit a Lookup */
  int blocks; /* those that are in use */
  bool has_avx2;
  const double *bases[LOOKUP_MAX_LANES / LOOKUP_BLOCK];
  _Alignas(64) uint16_t rows[]; /* the indices of the empty board, and then a row for each cell */
} Lookup;

/* The indices of the last board that one side looked at, which the next is likely to resemble. */
typedef struct {
  PieceBits pieces;
  _Alignas(64) uint16_t indices[LOOKUP_MAX_LANES];
  uint16_t trial[LOOKUP_MAX_LANES]; /* those after a move that is being valued */
} LookupView;

size_t lookup_bytes(const Tuples *tuples, const TupleBoard *board);
void lookup_build(Lookup *lookup, const Tuples *tuples, const TupleBoard *board,
                  const double *weights, Simd simd);

/* Sets a view to the empty board, and moves it to another board. */
void lookup_clear(const Lookup *lookup, LookupView *view);
void lookup_move_to(const Lookup *lookup, LookupView *view, PieceBits pieces);

double lookup_sum(const Lookup *lookup, const LookupView *view);

/* The sum after each move from the view's board. `mover` is 1 if the view is the mover's, and -1 if
 * it is the opponent's. */
void lookup_sums_after(const Lookup *lookup, LookupView *view, const Successors *moves, int mover,
                       double *sums);
