/* Stage 1 of feature extraction: the chains, and which of them a ladder captures. */
#pragma once

#include "games/go/features/ladder.h"
#include "games/go/features/numbers.h"

/* The two sides, relative to the player to move. */
enum { OWN, OPPONENT };

typedef struct {
  Plane stones, liberties;
  int size, liberty_count;
} Chain;

/* No feature tells more liberties from this many. */
enum { MANY_LIBERTIES = 7 };

/* The result of this stage. Arrays of two are indexed by side. */
typedef struct {
  const GoView *view;
  Plane board, edge, empty, stones[2];
  /* The stones by their chains' liberties. Setting up a board can leave a chain with none. */
  Plane by_liberties[2][MANY_LIBERTIES + 1];
  Plane in_atari;      /* the stones of both sides that have one */
  Plane doomed;        /* stones in atari that cannot escape */
  Plane laddered;      /* the mover's stones with two liberties that a ladder would capture */
  Plane ladder_ataris; /* the mover's ataris that start such ladders against the opponent */
  int first[3];        /* a side's chains are in `list` from first[side], and before the next */
  Chain list[PLANE_SIZE * PLANE_SIZE];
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
      memcpy(&bytes, &board->stone[y * board->size + x], sizeof bytes);
      if (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__) bytes = __builtin_bswap64(bytes);
      white_bits |= gather_bits(bytes / WHITE) << x;
      empty_bits |= gather_bits(bytes / GO_EMPTY) << x;
    }
    WORD(whites, y % WORDS) |= (white_bits & row) << y / WORDS * STRIDE;
    WORD(empty, y % WORDS) |= (empty_bits & row) << y / WORDS * STRIDE;
    WORD(all, y % WORDS) |= row << y / WORDS * STRIDE;
  }
  chains->stones[chains->view->colour == WHITE ? OWN : OPPONENT] = whites;
  chains->stones[chains->view->colour == WHITE ? OPPONENT : OWN] =
      without(all, either(whites, empty));
  chains->empty = empty;
  chains->board = all;
  chains->edge = without(all, both(with_both_across(all), with_both_up(all)));
}

/* Reads the ladders against a chain that has one liberty or two. */
static inline void read_ladder(Chains *chains, int side, const Chain *chain) {
  Ladder ladder = {chain->stones, chains->stones[side], chains->stones[!side],
                   chains->empty, chain->liberties,     0};
  if (chain->liberty_count == 1) {
    include(&chains->doomed, only_if(ladder_captures(ladder), chain->stones));
    return;
  }
  for (Plane rest = chain->liberties; any(rest); rest = without(rest, lowest(rest))) {
    if (!is_promising(&ladder, lowest(rest)) || !ladder_captures(after_atari(ladder, lowest(rest))))
      continue;
    if (side == OWN) {
      include(&chains->laddered, chain->stones);
      return;
    }
    include(&chains->ladder_ataris, lowest(rest));
  }
}

static inline void find_chains(Chains *chains) {
  read_board(chains);
  memset(chains->by_liberties, 0, sizeof chains->by_liberties);
  chains->doomed = chains->laddered = chains->ladder_ataris = EMPTY_PLANE;
  int count = chains->first[OWN] = 0;
#pragma GCC unroll 1
  for (int side = OWN; side <= OPPONENT; side++) {
    for (Plane rest = chains->stones[side]; any(rest); count++) {
      Plane stones = flood_fill(lowest(rest), rest);
      Plane liberties = both(neighbours(stones), chains->empty);
      int breath = popcount(liberties);
      chains->list[count] = (Chain){stones, liberties, popcount(stones), breath};
      include(&chains->by_liberties[side][at_most(breath, MANY_LIBERTIES)], stones);
      if ((breath == 1 || breath == 2) && chains->view->senses & SENSE_LADDERS)
        read_ladder(chains, side, &chains->list[count]);
      rest = without(rest, stones);
    }
    chains->first[side + 1] = count;
  }
  chains->in_atari = either(chains->by_liberties[OWN][1], chains->by_liberties[OPPONENT][1]);
}
