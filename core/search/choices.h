/* The steps of Monte Carlo that look at the choices in one position. Each defers to its hook. */
#pragma once

#include "search/sampling.h"

/* The choice to sample next. */
bool choices_select(const Search *search, const MonteCarlo *settings, const Choice *choices,
                    int count, int *index);

/* The choice to play, and what each was judged by. */
bool choices_best(const Search *search, const MonteCarlo *settings, const Choice *choices,
                  int count, int *index, double *values);

/* Sets priors from the hook: 0.1 for its least value or none, up to 0.9 for its greatest. */
bool choices_ask_priors(const Search *search, const MonteCarlo *settings, Choice *choices,
                        int count);
