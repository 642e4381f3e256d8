/* Sets of points. Listing one gives board order, whatever order the points went in. */
#pragma once

#include "go/board.h"

typedef struct {
  uint64_t words[GO_SLOTS / 64];
} GoSet;

/* Adds the point if `wanted`, and returns whether the set grew. */
static inline bool go_set_add_if(GoSet *set, int point, bool wanted) {
  uint64_t fresh = ((uint64_t)wanted << (point & 63)) & ~set->words[point >> 6];
  set->words[point >> 6] |= fresh;
  return fresh != 0;
}

static inline int go_set_list(const GoSet *set, Move points[GO_MAX_POINTS]) {
  int count = 0;
  for (int i = 0; i < GO_SLOTS / 64; i++)
    for (uint64_t bits = set->words[i]; bits; bits &= bits - 1)
      points[count++] = (Move)(64 * i + __builtin_ctzll(bits));
  return count;
}
