/* The exact value of a game, cycles and all, by retrograde analysis of its whole graph. An endless
 * game is won by nobody. */
#pragma once

#include "search/search.h"

typedef struct {
  Colour winner;
  uint32_t states;
  bool endless[2]; /* whether each side can keep the game from ever ending */
} Solution;

/* The search's game must be memoryless, with no limit on its moves within reach. The best line
 * is played on it: the winner hurries and the loser delays. If nobody wins, the line runs to a
 * drawn end or until a position comes round again.
 *
 * For a game that forbids repetition, give it as `strict`, and give the search the same position
 * without that rule. The graph then only guides a depth-first search under the strict rules, which
 * is exact but may be given up as too long; its line is played on `strict`, and keeps the value
 * without hurrying. */
bool search_solve(const Search *search, Game *strict, Solution *solution);
