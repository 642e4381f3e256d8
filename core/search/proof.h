/* Solving a game in which the way to a position matters, as it does under superko. No result can be
 * reused, so every line is searched to its end; what makes that bearable is trying first the moves
 * that are best when history is ignored. */
#pragma once

#include "search/graph.h"

/* Who wins from a state of a graph, and in how many moves. */
typedef struct {
  unsigned winner : 2, moves : 30;
} Resolution;

/* Orders resolutions as `side` likes them: a quick win first, and a quick loss last. */
static inline int32_t resolution_worth(Resolution resolution, Colour side) {
  if (resolution.winner == NOBODY) return 0;
  return (resolution.winner == side ? 1 : -1) * (INT32_MAX - (int32_t)resolution.moves);
}

/* Sets the winner, and plays a line that keeps that result. */
bool search_prove(const Search *search, const Graph *graph, const Resolution *resolutions,
                  Colour *winner);
