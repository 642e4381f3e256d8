/* The covariance matrix adaptation evolution strategy, with the equations, names and constants of
 * Hansen's tutorial (2016).
 *
 * Members are mean + sigma * A z, for standard normal z. A is a triangular factor of the covariance
 * matrix, where the tutorial has its symmetric square root. The distribution is the same, and no
 * eigenvectors are needed. The matrix may also be kept diagonal, which takes linear time and
 * memory.
 *
 * Nothing here allocates: a Cma and a CmaSample borrow their arrays. */
#pragma once

#include "evolve/bounds.h"
#include "evolve/covariance.h"
#include "evolve/genome.h"

/* Sigma stays from this to GENOME_LIMIT. */
#define CMA_LEAST_SIGMA 0x1p-1020

typedef struct {
  Covariance covariance; /* its size is the number of genes */
  double *mean, *sigma_path, *covariance_path;
  double sigma;
  int updates; /* so far */
} Cma;

/* One generation's draws. */
typedef struct {
  int members;     /* at least 2 */
  double *normals; /* each member's z, end to end */
  double *steps;   /* each member's A z, and then room for one more vector */
  double *weights; /* room for members + 1 */
} CmaSample;

/* Draws a member from a stream of its own, into the sample, and writes its genes. */
void cma_draw(const Cma *cma, CmaSample *sample, int member, Rng rng, double *genes);

/* Adapts the mean, sigma and the covariance. `order` lists the sample's members, fittest first. If
 * `active`, the worse half take variance away from their directions. */
void cma_update(Cma *cma, CmaSample *sample, const int *order, bool active);

/* Narrows the distribution of each gene whose steps are too long for its bounds, and mirrors that
 * of each whose mean has passed a turning point of bounds_fold. `scratch` has a number for each
 * gene. */
void cma_narrow(Cma *cma, const Bounds *bounds, double *scratch);
