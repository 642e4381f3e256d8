/* Genomes as a family of models: each genome holds one member's parameters. The design's type must
 * have parameters, and each genome must have as many genes as the design needs. */
#pragma once

#include "evolve/cloud.h"
#include "models/model.h"

/* It points to the design and the genes, which must outlive it. */
typedef struct {
  Family family;
  const double *genes; /* of a list: one genome after another */
  const Cloud *cloud;  /* NULL for a list */
} GenomeFamily;

GenomeFamily family_of_list(const Design *design, const double *genes, int count);
GenomeFamily family_of_cloud(const Design *design, const Cloud *cloud);
