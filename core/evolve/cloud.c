#include "evolve/cloud.h"

#include <math.h>
#include <string.h>

#include "base/maths.h"

/* Sets genes = base + scale * noise, with the noise of one pair. `base` may be `genes` itself. */
static void add_noise(const Cloud *cloud, int pair, double scale, const double *base,
                      double *genes) {
  Rng rng = rng_branch(cloud->rng, (uint64_t)pair);
  int count = cloud->centre->count, i = 0;
  if (!cloud->signs) {
    for (; i < count; i++) genes[i] = base[i] + scale * rng_normal(&rng);
    return;
  }
  /* Each random bit is one gene's sign. A table turns four bits at a time into four steps. */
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
  add_noise(cloud, member / 2, member % 2 ? -cloud->sigma : cloud->sigma, cloud->centre->genes,
            genes);
  /* Any smaller noise is lost in the rounding of a gene at the limit. */
  if (cloud->sigma > GENOME_LIMIT * 0x1p-64)
    for (int i = 0; i < cloud->centre->count; i++) genes[i] = genome_clamp(genes[i]);
}

/* A pair's difference in fitness, times a power of two, by whichever order cannot overflow. */
static double lead_of(const double *fitness, int pair, double scale) {
  const double *own = fitness + 2 * (size_t)pair;
  return scale < 1 ? own[0] * scale - own[1] * scale : (own[0] - own[1]) * scale;
}

void cloud_direction(const Cloud *cloud, const double *fitness, double *genes) {
  memset(genes, 0, (size_t)cloud->centre->count * sizeof *genes);
  double largest = 0, squares = 0;
  for (int pair = 0; pair < cloud->pairs; pair++)
    largest = fmax(largest, fabs(lead_of(fitness, pair, 1)));
  double scale = maths_safe_scale(largest);
  for (int pair = 0; pair < cloud->pairs; pair++)
    squares += lead_of(fitness, pair, scale) * lead_of(fitness, pair, scale);
  for (int pair = 0; pair < cloud->pairs; pair++) {
    double lead = lead_of(fitness, pair, scale);
    if (lead != 0) add_noise(cloud, pair, lead / sqrt(squares), genes, genes);
  }
}
