/* The first part of a survey: the chains, which of them are caught, and what each empty point has
 * beside it. */
#pragma once

#include <string.h>

#include "survey/chase.h"

enum { OWN, OTHER };

/* The chains of one side that touch an empty point. */
typedef struct {
  Plane liberties;      /* all of theirs, that point included */
  uint16_t stones;      /* in all of them */
  uint16_t ataris;      /* stones of those that have no other liberty */
  uint16_t pressed;     /* and of those that have one other */
  uint16_t liberty_sum; /* their other liberties, counting twice any that two of them have */
  uint8_t count, pressed_count;
  uint8_t fewest; /* liberties; 0 if there are no such chains */
} Contact;

typedef struct {
  const Outlook *outlook;
  Plane board, rim, empty, stones[2];
  Plane doomed;  /* stones in atari that cannot get away */
  Plane hunted;  /* stones with two liberties that a ladder would catch */
  Plane catches; /* the mover's ataris that start such ladders */
  Plane ataris;  /* stones in atari */
  uint8_t codes[CELLS];
  Contact contacts[CELLS][2];
} Scene;

/* The lowest bit of each of eight bytes, as one byte. */
static inline uint64_t gather_bits(uint64_t bytes) {
  return (bytes & UINT64_C(0x0101010101010101)) * UINT64_C(0x0102040810204080) >> 56;
}

static inline void read_board(Scene *scene) {
  const GoBoard *board = scene->outlook->board;
  Plane whites = NOTHING, empty = NOTHING, all = NOTHING;
  uint64_t row = (UINT64_C(1) << board->size) - 1;
  for (int y = 0; y < PLANE_SIZE && y < board->size; y++) {
    uint64_t white_bits = 0, empty_bits = 0;
    for (int x = 0; x < PLANE_SIZE; x += 8) { /* the board's array is long enough to overshoot */
      uint64_t bytes = 0;
      for (int i = 0; i < 8; i++) bytes |= (uint64_t)board->stone[y * board->size + x + i] << 8 * i;
      white_bits |= gather_bits(bytes / WHITE) << x;
      empty_bits |= gather_bits(bytes / GO_EMPTY) << x;
    }
    whites.words[y % WORDS] |= (white_bits & row) << y / WORDS * STRIDE;
    empty.words[y % WORDS] |= (empty_bits & row) << y / WORDS * STRIDE;
    all.words[y % WORDS] |= row << y / WORDS * STRIDE;
  }
  scene->stones[scene->outlook->colour == WHITE ? OWN : OTHER] = whites;
  scene->stones[scene->outlook->colour == WHITE ? OTHER : OWN] =
      without(all, either(whites, empty));
  scene->empty = empty;
  scene->board = all;
  scene->rim = without(all, both(with_both_across(all), with_both_up(all)));
  memset(scene->codes, CODE_OPEN, sizeof scene->codes);
}

static inline void read_ladder(Scene *scene, int side, Plane stones, Plane liberties, int count) {
  Chase chase = {stones, scene->stones[side], scene->stones[!side], scene->empty, liberties, 0};
  if (count == 1 && is_caught(chase)) scene->doomed = either(scene->doomed, stones);
  for (Plane rest = liberties; count == 2 && any(rest); rest = without(rest, lowest(rest))) {
    if (!is_tight(&chase, lowest(rest)) || !is_caught(after_atari(chase, lowest(rest)))) continue;
    scene->hunted = either(scene->hunted, stones);
    if (side == OTHER) scene->catches = either(scene->catches, lowest(rest));
  }
}

static inline void add_chain(Scene *scene, int side, Plane stones) {
  Plane liberties = both(beside(stones), scene->empty);
  int count = count_of(liberties), size = count_of(stones), capped = at_most(count, 5);
  if (count == 1) scene->ataris = either(scene->ataris, stones);
  if (count <= 2 && scene->outlook->senses & SENSE_LADDERS)
    read_ladder(scene, side, stones, liberties, count);
  /* Setting up a board can leave a chain with no liberty at all. */
  int code = CODE_STONES + side * STONE_STATES + at_most(count, 4) - (count > 0);
  for (Plane rest = stones; any(rest);) scene->codes[take(&rest)] = (uint8_t)code;
  for (Plane rest = liberties; any(rest);) {
    Contact *contact = &scene->contacts[take(&rest)][side];
    contact->liberties = either(contact->liberties, liberties);
    contact->stones += size;
    contact->ataris += count == 1 ? size : 0;
    contact->pressed += count == 2 ? size : 0;
    contact->pressed_count += count == 2;
    contact->fewest = (uint8_t)(contact->count++ ? at_most(contact->fewest, capped) : capped);
    contact->liberty_sum += count - 1;
  }
}

static inline void find_chains(Scene *scene) {
  read_board(scene);
  scene->doomed = scene->hunted = scene->catches = scene->ataris = NOTHING;
  for (Plane rest = scene->empty; any(rest);)
    memset(scene->contacts[take(&rest)], 0, sizeof scene->contacts[0]);
  for (int side = OWN; side <= OTHER; side++) {
    for (Plane rest = scene->stones[side]; any(rest);) {
      Plane stones = flood(lowest(rest), rest);
      add_chain(scene, side, stones);
      rest = without(rest, stones);
    }
  }
}
