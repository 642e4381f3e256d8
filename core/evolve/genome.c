#include "evolve/genome.h"

#include <math.h>

static double random_bit(Rng *rng) { return (double)(rng_next(rng) >> 63); }

void genome_randomise(Genome *genome, double spread, Rng *rng) {
  for (int i = 0; i < genome->count; i++)
    genome->genes[i] = genome->bits ? random_bit(rng) : genome_clamp(spread * rng_normal(rng));
}

void genome_mutate(Genome *genome, double rate, double spread, Rng *rng) {
  for (double *gene = genome->genes; gene < genome->genes + genome->count; gene++)
    if (rng_float(rng) < rate)
      *gene = genome->bits ? 1 - *gene : genome_clamp(*gene + spread * rng_normal(rng));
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
    if (random_bit(rng) > 0) swap(a, b, i);
}

void genome_blend(Genome *genome, double keep, const Genome *other, double take) {
  for (int i = 0; i < genome->count; i++)
    genome->genes[i] = genome_clamp(keep * genome->genes[i] + take * other->genes[i]);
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
