/* Genomes: vectors of real numbers or of bits, and the operators of a genetic algorithm on them.
 *
 * A genome is one block of genome_bytes(count) bytes, which its owner allocates and frees. Threads
 * may share a genome as long as none changes it. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "base/rng.h"

enum { GENOME_MAX_GENES = 100000000 };

/* The operators clamp each gene to this magnitude, so that sums of genes stay finite. */
#define GENOME_LIMIT 1e100

static inline double genome_clamp(double gene) {
  if (gene > GENOME_LIMIT) return GENOME_LIMIT;
  if (gene < -GENOME_LIMIT) return -GENOME_LIMIT;
  return gene;
}

typedef struct {
  int count;
  bool bits; /* every gene is 0 or 1 */
  double genes[];
} Genome;

static inline size_t genome_bytes(int count) {
  return sizeof(Genome) + (size_t)count * sizeof(double);
}

/* Draws every gene: a bit uniformly, or a real from a normal distribution with mean 0 and standard
 * deviation `spread`. */
void genome_randomise(Genome *genome, double spread, Rng *rng);

/* Mutates each gene with probability `rate`. A bit is flipped, and a real gets normal noise with
 * standard deviation `spread`. */
void genome_mutate(Genome *genome, double rate, double spread, Rng *rng);

/* Crossover, in place, of two genomes of the same length. One-point crossover swaps all the genes
 * after a random cut between two genes. Uniform crossover swaps each gene with probability 1/2. */
void genome_cross_at_point(Genome *a, Genome *b, Rng *rng);
void genome_cross_uniformly(Genome *a, Genome *b, Rng *rng);

/* Sets genome = keep * genome + take * other. Both must hold reals. */
void genome_blend(Genome *genome, double keep, const Genome *other, double take);

/* Decodes the `width` bits from `first` on as a binary number, most significant bit first. */
double genome_read_bits(const Genome *genome, int first, int width);

/* The root mean square of the genes. */
double genome_size(const Genome *genome);
