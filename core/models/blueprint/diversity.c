#include "models/blueprint/diversity.h"

#include <float.h>
#include <math.h>

/* One neuron by label: 1 and its first weight where it has that label, and zeros elsewhere. */
typedef struct {
  float has, weight;
} Lookup;

static inline float distance(float a, float b, bool unsigned_weights) {
  if (!unsigned_weights) return fabsf(a - b);
  float x = fabsf(a), y = fabsf(b);
  return fabsf(x - y) / ((x > y ? x : y) + FLT_MIN);
}

static double pair_diversity(const Population *population, int first, const Lookup *second,
                             bool unsigned_weights) {
  int links = population->shape.links;
  const uint16_t *labels = neuron_labels(population, first);
  const float *weights = neuron_weights(population, first);
  float shared = 0, sum = 0;
  for (int k = 0; k < links; k++) {
    shared += second[labels[k]].has;
    sum += second[labels[k]].has * distance(weights[k], second[labels[k]].weight, unsigned_weights);
  }
  return shared == 0 ? 1 : (2 * (1 - (double)shared / links) + (double)sum / shared) / 3;
}

static int sampled(const Population *population, int index, int count) {
  int neurons = population->shape.neurons;
  return count == neurons ? index : (int)((int64_t)index * neurons / count);
}

double population_diversity(const Population *population, bool unsigned_weights, int count) {
  Lookup lookup[NET_MAX_INPUTS + NET_MAX_OUTPUTS] = {0};
  int links = population->shape.links;
  double total = 0;
  for (int second = 1; second < count; second++) {
    const uint16_t *labels = neuron_labels(population, sampled(population, second, count));
    const float *weights = neuron_weights(population, sampled(population, second, count));
    for (int k = links - 1; k >= 0; k--) lookup[labels[k]] = (Lookup){1, weights[k]};
    for (int first = 0; first < second; first++)
      total +=
          pair_diversity(population, sampled(population, first, count), lookup, unsigned_weights);
    for (int k = 0; k < links; k++) lookup[labels[k]] = (Lookup){0, 0};
  }
  return count < 2 ? 0 : total / ((double)count * (count - 1) / 2);
}
