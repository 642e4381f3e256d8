/* The genome of NEAT (Stanley and Miikkulainen 2002, 3.1): a list of links between numbered nodes.
 *
 * Node 0 is the bias. The inputs follow it, and then the outputs. Any higher number is a hidden
 * node, which exists for as long as a link names it.
 *
 * A genome is one block of the caller's memory, and needs no release. */
#pragma once

#include <stddef.h>

#include "base/error.h"
#include "base/rng.h"

enum {
  NEAT_MAX_INPUTS = 100000,
  NEAT_MAX_OUTPUTS = 1024,
  NEAT_MAX_HIDDEN = 1024,
  NEAT_MAX_LINKS = 1000000,
};

/* Inputs and weights stay within this, so that every sum is finite, even as a float. */
#define NEAT_LIMIT 1e15

typedef struct {
  int innovation; /* the same in every genome that has inherited this link */
  int from, to;
  bool enabled;
  double weight;
} NeatLink;

typedef struct {
  int inputs, outputs, hidden, count;
  NeatLink links[]; /* by rising innovation number */
} NeatGenome;

static inline size_t neat_genome_bytes(int count) {
  return sizeof(NeatGenome) + (size_t)count * sizeof(NeatLink);
}

/* Lists the hidden nodes' numbers in order, and counts them; -1 if there are too many. */
int neat_list_hidden(const NeatGenome *genome, int nodes[NEAT_MAX_HIDDEN]);

/* Where a node is, or would go, in such a list. */
int neat_find_node(const int *nodes, int count, int node);

/* Sets `hidden`. Fails unless the links are sound. */
bool neat_complete(NeatGenome *genome, Error *error);

/* The compatibility distance (eq. 1): the links that only one genome has, plus `per_weight` times
 * the mean difference in weight of the others. */
double neat_distance(const NeatGenome *a, const NeatGenome *b, double per_weight);

/* Crossover (3.2). `child` is a copy of the fitter parent, whose links it keeps. Each link that the
 * mate has too takes the weight of either, and is likely to be disabled if it is in either. */
void neat_cross(NeatGenome *child, const NeatGenome *mate, Rng *rng);

typedef struct {
  double share;  /* the chance that a weight changes */
  double spread; /* the standard deviation of the uniform noise that is added to it */
  double fresh;  /* the chance that the noise replaces it instead */
  double most;   /* the size that it then stays within, up to NEAT_LIMIT */
} NeatMutation;

void neat_perturb(NeatGenome *genome, NeatMutation how, Rng *rng);
