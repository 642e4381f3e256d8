/* Sets of points, as plain values; a zeroed GoSet is empty. Listing a set gives its points in board
 * order, whatever order they were added in. */
#pragma once

#include "games/go/board.h"

typedef struct {
  uint64_t words[GO_SLOTS / 64];
} GoSet;

/* Adds the point if `wanted`, and returns whether the set grew. */
static inline bool go_set_add_if(GoSet *set, int point, bool wanted) {
  uint64_t fresh = ((uint64_t)wanted << (point & 63)) & ~set->words[point >> 6];
  set->words[point >> 6] |= fresh;
  return fresh != 0;
}

static inline bool go_set_has(const GoSet *set, int point) {
  return set->words[point >> 6] >> (point & 63) & 1;
}

/* Union and size. Both read only the words that a board of `points` points uses. */
static inline void go_set_join(GoSet *set, const GoSet *other, int points) {
  for (int i = 0; 64 * i < points; i++) set->words[i] |= other->words[i];
}

static inline int go_set_count(const GoSet *set, int points) {
  int count = 0;
  for (int i = 0; 64 * i < points; i++) count += __builtin_popcountll(set->words[i]);
  return count;
}

static inline int go_set_list(const GoSet *set, Move points[GO_MAX_POINTS]) {
  int count = 0;
  for (int i = 0; i < GO_SLOTS / 64; i++)
    for (uint64_t bits = set->words[i]; bits; bits &= bits - 1)
      points[count++] = (Move)(64 * i + __builtin_ctzll(bits));
  return count;
}
