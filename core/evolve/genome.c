#include "evolve/genome.h"

#include <math.h>

static double bounded(double gene) {
  return gene > GENOME_LIMIT ? GENOME_LIMIT : gene < -GENOME_LIMIT ? -GENOME_LIMIT : gene;
}

static double coin(Rng *rng) { return (double)(rng_next(rng) >> 63); }

void genome_randomise(Genome *genome, double spread, Rng *rng) {
  for (int i = 0; i < genome->count; i++)
    genome->genes[i] = genome->bits ? coin(rng) : bounded(spread * rng_normal(rng));
}

void genome_mutate(Genome *genome, double rate, double spread, Rng *rng) {
  for (double *gene = genome->genes; gene < genome->genes + genome->count; gene++)
    if (rng_float(rng) < rate)
      *gene = genome->bits ? 1 - *gene : bounded(*gene + spread * rng_normal(rng));
}

static void swap(Genome *a, Genome *b, int i) {
  double gene = a->genes[i];
  a->genes[i] = b->genes[i];
  b->genes[i] = gene;
}

void genome_cross_at_point(Genome *a, Genome *b, Rng *rng) {
  for (int i = 1 + rng_below(rng, a->count - 1); i < a->count; i++) swap(a, b, i);
}

void genome_cross_uniformly(Genome *a, Genome *b, Rng *rng) {
  for (int i = 0; i < a->count; i++)
    if (coin(rng) > 0) swap(a, b, i);
}

void genome_blend(Genome *genome, double keep, const Genome *other, double take) {
  for (int i = 0; i < genome->count; i++)
    genome->genes[i] = bounded(keep * genome->genes[i] + take * other->genes[i]);
}

double genome_read_bits(const Genome *genome, int first, int width) {
  double value = 0;
  for (int i = first; i < first + width; i++) value = 2 * value + genome->genes[i];
  return value;
}

double genome_size(const Genome *genome) {
  double squares = 0;
  for (int i = 0; i < genome->count; i++) squares += genome->genes[i] * genome->genes[i];
  return sqrt(squares / genome->count);
}
