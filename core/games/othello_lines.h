/* Othello's moves on bitboards. A vector has one lane for each of the four lines through a cell,
 * and shifts it both ways, so all eight directions are followed at once and without a branch.
 *
 * Everything is inlined, so that it is compiled for the instructions that its caller may use.
 */
#pragma once

#include <stdint.h>

#include "base/simd.h"

/* A position's storage is aligned only as a word is. */
typedef uint64_t Lanes __attribute__((vector_size(32), aligned(8)));

typedef struct {
  Lanes steps; /* from a cell to the next along each line */
  Lanes inner; /* the cells that a run may cross without wrapping round the board's side */
  uint64_t board, left, right; /* all cells, and those of the first and last columns */
} Lines;

static inline Lines lines_of_board(int size) {
  uint64_t left = 0, down = (uint64_t)size;
  for (int y = 0; y < size; y++) left |= UINT64_C(1) << y * size;
  uint64_t right = left << (size - 1), board = UINT64_MAX >> (64 - size * size);
  uint64_t inner = board & ~(left | right);
  return (Lines){{1, down - 1, down, down + 1}, {inner, inner, board, inner}, board, left, right};
}

/* The unbroken runs of opposing discs that begin next to any of `from`, going up and going down in
 * cell number. Runs grow by one cell twice and then by two cells twice, which reaches six. */
typedef struct {
  Lanes up, down;
} Runs;

ALWAYS_INLINE void lines_follow(const Lines *lines, uint64_t from, uint64_t opposing, Runs *runs) {
  Lanes step = lines->steps, two = step + step, open = lines->inner & opposing;
  Lanes up = open & from << step, down = open & from >> step;
  up |= open & up << step;
  down |= open & down >> step;
  Lanes pairs_up = open & open << step, pairs_down = pairs_up >> step;
  for (int i = 0; i < 2; i++) {
    up |= pairs_up & up << two;
    down |= pairs_down & down >> two;
  }
  *runs = (Runs){up, down};
}

/* The cells where `own` can move. */
ALWAYS_INLINE uint64_t lines_legal(const Lines *lines, uint64_t own, uint64_t opposing) {
  Runs runs;
  lines_follow(lines, own, opposing, &runs);
  Lanes ends = runs.up << lines->steps | runs.down >> lines->steps;
  return (ends[0] | ends[1] | ends[2] | ends[3]) & lines->board & ~(own | opposing);
}

/* Whether `own` can outflank a single disc. That is usual, and quicker to find than every move. */
ALWAYS_INLINE bool lines_has_short_move(const Lines *lines, uint64_t own, uint64_t opposing) {
  Lanes step = lines->steps, open = lines->inner & opposing;
  Lanes ends = (open & own << step) << step | (open & own >> step) >> step;
  return (ends[0] | ends[1] | ends[2] | ends[3]) & lines->board & ~(own | opposing);
}

/* The discs that a new disc of `own` turns over. */
ALWAYS_INLINE uint64_t lines_flipped(const Lines *lines, uint64_t own, uint64_t opposing,
                                     uint64_t disc) {
  Runs runs;
  lines_follow(lines, disc, opposing, &runs);
  Lanes open_above = (Lanes)((runs.up << lines->steps & own) == 0);
  Lanes open_below = (Lanes)((runs.down >> lines->steps & own) == 0);
  Lanes flipped = (runs.up & ~open_above) | (runs.down & ~open_below);
  return flipped[0] | flipped[1] | flipped[2] | flipped[3];
}

/* Some cells, and all those that touch them. */
static inline uint64_t lines_neighbours(const Lines *lines, uint64_t cells) {
  uint64_t row = cells | (cells & ~lines->right) << 1 | (cells & ~lines->left) >> 1;
  return (row | row << lines->steps[2] | row >> lines->steps[2]) & lines->board;
}
