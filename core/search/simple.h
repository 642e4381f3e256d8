/* Players that look at most two moves ahead (Hunt 2012). */
#pragma once

#include "search/search.h"

/* Draws uniformly from the first of these that has any move:
 * 1. If `greedy`, the moves that win at once.
 * 2. If `safe`, the candidates that neither lose at once nor let the opponent win at once.
 * 3. The game's candidates.
 * The SearchResult lists those moves, each with the value 1. */
bool search_simple(const Search *search, bool greedy, bool safe, SearchResult *found);
