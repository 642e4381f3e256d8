/* Genomes: vectors of real numbers, or of bits, and the operators of a genetic algorithm on them.
 * A genome is one block of memory, which its owner allocates. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "base/rng.h"

enum { GENOME_MAX_GENES = 100000000 };

/* No gene is larger, so that sums of them stay finite. */
#define GENOME_LIMIT 1e100

typedef struct {
  int count;
  bool bits; /* every gene is 0 or 1 */
  double genes[];
} Genome;

static inline size_t genome_bytes(int count) {
  return sizeof(Genome) + (size_t)count * sizeof(double);
}

/* Bits are drawn evenly, and reals from a normal distribution of this deviation. */
void genome_randomise(Genome *genome, double spread, Rng *rng);

/* With this chance for each gene, flips a bit, or adds normal noise of this deviation to a real. */
void genome_mutate(Genome *genome, double rate, double spread, Rng *rng);

/* These work in place on two genomes of one length. The first swaps all that follows a random cut
 * between two genes, and the second swaps each gene with a chance of a half. */
void genome_cross_at_point(Genome *a, Genome *b, Rng *rng);
void genome_cross_uniformly(Genome *a, Genome *b, Rng *rng);

/* genome = keep x genome + take x other, for reals. */
void genome_blend(Genome *genome, double keep, const Genome *other, double take);

/* The whole number that `width` bits spell, highest first. */
double genome_read_bits(const Genome *genome, int first, int width);

/* The square root of the mean square. */
double genome_size(const Genome *genome);
