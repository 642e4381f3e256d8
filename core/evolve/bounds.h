/* Bounds on the genes of a genome of reals. A gene without one has GENOME_LIMIT there.
 *
 * Bounds borrow their arrays, which have a number for each gene. No lower is above its upper. */
#pragma once

#include "evolve/genome.h"

typedef struct {
  const double *lower, *upper;
} Bounds;

/* A search whose steps are longer than this learns little about a gene. */
static inline double bounds_longest_step(const Bounds *bounds, int gene) {
  return (bounds->upper[gene] - bounds->lower[gene]) / 3;
}

/* Mirrors each gene at its bounds until it is within them. */
void bounds_reflect(const Bounds *bounds, Genome *genome);

/* `genome` has taken a step of about `size` from `origin`, which is within the bounds. The step of
 * each gene that has too little room for that is shortened, and none passes a bound. A `mirrored`
 * step is shortened near either bound too, so that it and its negation stay equally long. */
void bounds_step(const Bounds *bounds, Genome *genome, const Genome *origin, double size,
                 bool mirrored);

/* A smooth map from all reals onto the bounds, as in Hansen's pycma. It leaves a gene alone except
 * near a bound, where it is a parabola whose turning point is the bound; past that it turns back.
 * So an optimum on a bound is a smooth one, and nowhere is there a plateau. */
void bounds_fold(const Bounds *bounds, Genome *genome);

/* The one value between the two turning points that folds to the same as this value of a gene. */
double bounds_turn_back(const Bounds *bounds, int gene, double value);

/* The map's inverse, for a genome that is within the bounds. */
void bounds_unfold(const Bounds *bounds, Genome *genome);
