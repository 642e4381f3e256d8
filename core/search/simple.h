/* Players that look at most two moves ahead (Hunt 2012). */
#pragma once

#include "search/search.h"

typedef struct {
  bool greedy; /* take a move that wins at once */
  bool safe;   /* or else one that neither loses at once nor lets the opponent win at once */
} Simple;

/* Draws uniformly from the moves that pass the first test that any move passes, or else from the
 * game's candidates. The SearchResult lists those moves, each with the value 1. */
bool search_simple(const Search *search, Simple tests, SearchResult *found);
