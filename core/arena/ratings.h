/* Ratings by maximum likelihood in the model of Bradley and Terry (1952). */
#pragma once

#include <stddef.h>

/* The numbers of scratch memory that ratings_fit needs. */
static inline size_t ratings_scratch_length(int count) {
  return (size_t)count * ((size_t)count + 4);
}

enum { RATINGS_NO_ANCHOR = -1 };

/* points[i * count + j] is what i scored against j. Writes ratings, as natural logarithms of the
 * odds, and the variance of each. The anchor's rating is 0, or without one their mean is. They are
 * finite only if, however the entrants are divided in two, each part has scored against the other.
 */
void ratings_fit(int count, const double *points, int anchor, double *ratings, double *variances,
                 double *scratch);
