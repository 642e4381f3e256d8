/* A cloud is the population of an evolution strategy: mirrored pairs of perturbations of one genome
 * (Salimans and others 2017). No member is stored. Each pair's noise comes from a stream of its
 * own, so any thread can make a member when it is needed. */
#pragma once

#include "evolve/genome.h"

typedef struct {
  const Genome *centre;
  int pairs; /* members 2n and 2n + 1 mirror each other. With no pairs, the centre is the one
                member. */
  double sigma;
  bool signs; /* noise is +1 or -1 (Spall 1992), which is far cheaper to draw than normal noise */
  Rng rng;
} Cloud;

static inline int cloud_members(const Cloud *cloud) { return cloud->pairs ? 2 * cloud->pairs : 1; }

void cloud_member(const Cloud *cloud, int member, double *genes);

/* The way that fitness rises: the sum of each pair's noise times the lead of its first member,
 * scaled so that a gene which does not matter moves by 1 in root mean square. All 0 if no pair
 * differs. */
void cloud_direction(const Cloud *cloud, const double *fitness, double *genes);
