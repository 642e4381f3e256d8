/* A cloud is the population of an evolution strategy: mirrored (antithetic) pairs of perturbations
 * of one genome, the centre (Salimans and others 2017).
 *
 * No member is stored. Each pair's noise comes from a random stream of its own, so any thread can
 * generate any member when it is needed. A Cloud borrows its centre, and no function here changes
 * either. */
#pragma once

#include "evolve/genome.h"

typedef struct {
  const Genome *centre;
  int pairs; /* members 2n and 2n + 1 mirror each other */
  double sigma;
  bool signs; /* noise is +1 or -1 (Spall 1992), which is far cheaper to draw than normal noise */
  Rng rng;
} Cloud;

static inline int cloud_members(const Cloud *cloud) { return 2 * cloud->pairs; }

/* Writes a member's genes: centre + sigma * noise for an even member, and centre - sigma * noise
 * for an odd one. */
void cloud_member(const Cloud *cloud, int member, double *genes);

/* Writes an estimate of the direction of the fitness gradient, given each member's fitness. It is
 * the sum over pairs of the noise times the first member's fitness less the second's, scaled so
 * that a gene with no effect on fitness has a root mean square of 1. It is all 0 if no pair's
 * members differ in fitness. Fitness may be any finite number. */
void cloud_direction(const Cloud *cloud, const double *fitness, double *genes);
