#include "evolve/cloud.h"

#include <math.h>
#include <string.h>

/* Sets genes to base + scale x the pair's noise. */
static void add_noise(const Cloud *cloud, int pair, double scale, const double *base,
                      double *genes) {
  Rng rng = rng_branch(cloud->rng, (uint64_t)pair);
  int count = cloud->centre->count, i = 0;
  if (!cloud->signs) {
    for (; i < count; i++) genes[i] = base[i] + scale * rng_normal(&rng);
    return;
  }
  double by_nibble[16][4];
  for (int nibble = 0; nibble < 16; nibble++)
    for (int bit = 0; bit < 4; bit++) by_nibble[nibble][bit] = nibble >> bit & 1 ? scale : -scale;
  uint64_t bits = 0;
  for (; i < count; i += 4, bits >>= 4) {
    if (i % 64 == 0) bits = rng_next(&rng);
    double four[4] = {0};
    if (count - i < 4) {
      for (int k = 0; i + k < count; k++) genes[i + k] = base[i + k] + by_nibble[bits & 15][k];
      return;
    }
    for (int k = 0; k < 4; k++) four[k] = base[i + k] + by_nibble[bits & 15][k];
    memcpy(genes + i, four, sizeof four);
  }
}

void cloud_member(const Cloud *cloud, int member, double *genes) {
  if (cloud->pairs == 0)
    memcpy(genes, cloud->centre->genes, (size_t)cloud->centre->count * sizeof *genes);
  else
    add_noise(cloud, member / 2, member % 2 ? -cloud->sigma : cloud->sigma, cloud->centre->genes,
              genes);
}

void cloud_direction(const Cloud *cloud, const double *fitness, double *genes) {
  memset(genes, 0, (size_t)cloud->centre->count * sizeof *genes);
  double squares = 0;
  for (const double *pair = fitness; pair < fitness + 2 * (size_t)cloud->pairs; pair += 2)
    squares += (pair[0] - pair[1]) * (pair[0] - pair[1]);
  for (int pair = 0; pair < cloud->pairs && squares > 0; pair++, fitness += 2)
    if (fitness[0] != fitness[1])
      add_noise(cloud, pair, (fitness[0] - fitness[1]) / sqrt(squares), genes, genes);
}
