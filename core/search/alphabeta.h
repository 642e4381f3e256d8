/* Negamax with alpha-beta pruning and iterative deepening, over all legal moves.
 *
 * At any depth its value is exactly minimax's, with or without the table. A win is worth
 * ALPHABETA_WIN less the moves it takes, a draw 0, and any other leaf its evaluation.
 */
#pragma once

#include "search/search.h"

#define ALPHABETA_WIN 1e15
#define ALPHABETA_MOST 1e14 /* a larger evaluation is reported as this, but searched as it is */

typedef struct {
  int depth;
  bool table, random_ties;
  bool every_move;       /* find each move's own value, not just the best one's */
  const double *weights; /* of the game's features; NULL for its own */
} AlphaBeta;

extern const Option alphabeta_options[];

/* When time runs out it gives the result of the last depth that it finished. */
bool search_alphabeta(const Search *search, const AlphaBeta *settings, SearchResult *found);

/* The weighted sum of the game's features, for the side to play. */
bool search_evaluate(const Game *game, const double *weights, double *value, Error *error);
