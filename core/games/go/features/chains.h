/* Stage 1 of feature extraction: the chains, which of them a ladder captures, and which chains are
 * adjacent to each empty point. */
#pragma once

#include <string.h>

#include "games/go/features/ladder.h"

/* The two sides, relative to the player to move. */
enum { OWN, OPPONENT };

/* A summary of one side's chains that are adjacent to an empty point. */
typedef struct {
  Plane liberties;             /* the union of their liberties, that point included */
  uint16_t stones;             /* in all of the chains */
  uint16_t atari_stones;       /* in the chains that have no other liberty */
  uint16_t two_liberty_stones; /* in the chains that have one other liberty */
  uint16_t liberty_sum;        /* their other liberties, with a shared one counted for each chain */
  uint8_t count, two_liberty_chains;
  uint8_t fewest_liberties; /* of any chain, up to 5; 0 if there is no chain */
} Adjacent;

/* The result of this stage. Arrays of two are indexed by side. */
typedef struct {
  const GoView *view;
  Plane board, edge, empty, stones[2];
  Plane doomed;        /* stones in atari that cannot escape */
  Plane laddered;      /* stones with two liberties that a ladder would capture */
  Plane ladder_ataris; /* the mover's ataris that start such ladders */
  Plane in_atari;      /* all stones in atari */
  uint8_t codes[CELLS];
  Adjacent adjacent[CELLS][2]; /* set only for empty points */
} Chains;

/* Packs the lowest bit of each of eight bytes into one byte. */
static inline uint64_t gather_bits(uint64_t bytes) {
  return (bytes & UINT64_C(0x0101010101010101)) * UINT64_C(0x0102040810204080) >> 56;
}

/* Converts the board to bit planes, eight points at a time. */
static inline void read_board(Chains *chains) {
  const GoBoard *board = chains->view->board;
  Plane whites = EMPTY_PLANE, empty = EMPTY_PLANE, all = EMPTY_PLANE;
  uint64_t row = (UINT64_C(1) << board->size) - 1;
  for (int y = 0; y < PLANE_SIZE && y < board->size; y++) {
    uint64_t white_bits = 0, empty_bits = 0;
    for (int x = 0; x < PLANE_SIZE; x += 8) { /* may read past the row, but not past the array */
      uint64_t bytes = 0;
      for (int i = 0; i < 8; i++) bytes |= (uint64_t)board->stone[y * board->size + x + i] << 8 * i;
      white_bits |= gather_bits(bytes / WHITE) << x;
      empty_bits |= gather_bits(bytes / GO_EMPTY) << x;
    }
    whites.words[y % WORDS] |= (white_bits & row) << y / WORDS * STRIDE;
    empty.words[y % WORDS] |= (empty_bits & row) << y / WORDS * STRIDE;
    all.words[y % WORDS] |= row << y / WORDS * STRIDE;
  }
  chains->stones[chains->view->colour == WHITE ? OWN : OPPONENT] = whites;
  chains->stones[chains->view->colour == WHITE ? OPPONENT : OWN] =
      without(all, either(whites, empty));
  chains->empty = empty;
  chains->board = all;
  chains->edge = without(all, both(with_both_across(all), with_both_up(all)));
  memset(chains->codes, CODE_OPEN, sizeof chains->codes);
}

/* Reads the ladders against a chain that has `count` liberties, which is at most two. */
static inline void read_ladder(Chains *chains, int side, Plane stones, Plane liberties, int count) {
  Ladder ladder = {stones, chains->stones[side], chains->stones[!side], chains->empty, liberties,
                   0};
  if (count == 1 && ladder_captures(ladder)) chains->doomed = either(chains->doomed, stones);
  if (count != 2) return;
  for (Plane rest = liberties; any(rest); rest = without(rest, lowest(rest))) {
    if (!is_promising(&ladder, lowest(rest)) || !ladder_captures(after_atari(ladder, lowest(rest))))
      continue;
    chains->laddered = either(chains->laddered, stones);
    if (side == OPPONENT) chains->ladder_ataris = either(chains->ladder_ataris, lowest(rest));
  }
}

/* Records one chain: its ladders, its stones' codes, and its share in the summary at each of its
 * liberties. */
static inline void add_chain(Chains *chains, int side, Plane stones) {
  Plane liberties = both(neighbours(stones), chains->empty);
  int count = popcount(liberties), size = popcount(stones), capped = at_most(count, 5);
  if (count == 1) chains->in_atari = either(chains->in_atari, stones);
  if (count <= 2 && chains->view->senses & SENSE_LADDERS)
    read_ladder(chains, side, stones, liberties, count);
  /* Setting up a board can leave a chain with no liberty at all. */
  int code = CODE_STONES + side * STONE_STATES + at_most(count, 4) - (count > 0);
  for (Plane rest = stones; any(rest);) chains->codes[pop_lowest(&rest)] = (uint8_t)code;
  for (Plane rest = liberties; any(rest);) {
    Adjacent *adjacent = &chains->adjacent[pop_lowest(&rest)][side];
    adjacent->liberties = either(adjacent->liberties, liberties);
    adjacent->stones += size;
    adjacent->atari_stones += count == 1 ? size : 0;
    adjacent->two_liberty_stones += count == 2 ? size : 0;
    adjacent->two_liberty_chains += count == 2;
    adjacent->fewest_liberties =
        (uint8_t)(adjacent->count++ ? at_most(adjacent->fewest_liberties, capped) : capped);
    adjacent->liberty_sum += count - 1;
  }
}

static inline void find_chains(Chains *chains) {
  read_board(chains);
  chains->doomed = chains->laddered = chains->ladder_ataris = chains->in_atari = EMPTY_PLANE;
  for (Plane rest = chains->empty; any(rest);)
    memset(chains->adjacent[pop_lowest(&rest)], 0, sizeof chains->adjacent[0]);
  for (int side = OWN; side <= OPPONENT; side++) {
    for (Plane rest = chains->stones[side]; any(rest);) {
      Plane stones = flood_fill(lowest(rest), rest);
      add_chain(chains, side, stones);
      rest = without(rest, stones);
    }
  }
}
