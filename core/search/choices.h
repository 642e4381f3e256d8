/* Selection in Monte Carlo: picking among the choices in one position. A user's hook replaces
 * either step. */
#pragma once

#include "search/settings.h"

/* The choice to sample next. */
bool choices_select(const Search *search, const MonteCarlo *settings, const Choice *choices,
                    int count, int *index);

/* The choice to play, and what each was judged by. */
bool choices_best(const Search *search, const MonteCarlo *settings, const Choice *choices,
                  int count, int *index, double *values);
