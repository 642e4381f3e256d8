#include "evolve/ranking.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool outranks(double a, double b) { return (a > b) | (isnan(b) & !isnan(a)); }

/* A merge sort, because qsort is not stable. */
void evolve_order(const double *values, int count, int *order, int *scratch) {
  for (int i = 0; i < count; i++) order[i] = i;
  for (int run = 1; run < count; run *= 2) {
    memcpy(scratch, order, (size_t)count * sizeof *order);
    for (int start = 0; start + run < count; start += 2 * run) {
      int middle = start + run, end = count - middle < run ? count : middle + run;
      int left = start, right = middle, out = start;
      while (left < middle && right < end) {
        bool overtakes = outranks(values[scratch[right]], values[scratch[left]]);
        order[out++] = scratch[overtakes ? right : left];
        right += overtakes;
        left += !overtakes;
      }
      while (left < middle) order[out++] = scratch[left++];
    }
  }
}

bool evolve_neuron_fitness(const Population *population, double *fitness) {
  int neurons = population->shape.neurons;
  struct {
    int count, latest; /* blueprints that have the neuron, and the last of them plus one */
  } *uses = calloc((size_t)neurons, sizeof *uses);
  if (!uses) return false;
  for (int n = 0; n < neurons; n++) fitness[n] = 0;
  for (int b = 0; b < population->shape.blueprints; b++) {
    if (isnan(population->fitness[b])) continue;
    for (int i = 0; i < population->sizes[b]; i++) {
      int n = blueprint_references(population, b)[i];
      if (uses[n].latest == b + 1) continue;
      uses[n].latest = b + 1;
      uses[n].count++;
      fitness[n] += population->fitness[b];
    }
  }
  for (int n = 0; n < neurons; n++) fitness[n] = uses[n].count ? fitness[n] / uses[n].count : NAN;
  free(uses);
  return true;
}

static void rearrange(Population *population, const Population *old, const double *neuron_fitness,
                      int *order, int *scratch) {
  const PopulationShape *shape = &population->shape;
  evolve_order(old->fitness, shape->blueprints, order, scratch);
  for (int b = 0; b < shape->blueprints; b++)
    population_copy_blueprint(population, b, old, order[b]);

  evolve_order(neuron_fitness, shape->neurons, order, scratch);
  int *rank_of = scratch;
  for (int n = 0; n < shape->neurons; n++) {
    population_copy_neuron(population, n, old, order[n]);
    rank_of[order[n]] = n;
  }
  for (int b = 0; b < shape->blueprints; b++) {
    int32_t *references = blueprint_references(population, b);
    for (int i = 0; i < population->sizes[b]; i++) references[i] = rank_of[references[i]];
  }
}

bool evolve_rank(Population *population) {
  const PopulationShape *shape = &population->shape;
  size_t most = (size_t)(shape->neurons > shape->blueprints ? shape->neurons : shape->blueprints);
  void *memory = malloc(population_bytes(shape));
  double *neuron_fitness = malloc((size_t)shape->neurons * sizeof *neuron_fitness);
  int *order = calloc(2 * most, sizeof *order);
  bool ready =
      memory && neuron_fitness && order && evolve_neuron_fitness(population, neuron_fitness);
  if (ready)
    rearrange(population, population_clone(memory, population), neuron_fitness, order,
              order + most);
  free(order);
  free(neuron_fitness);
  free(memory);
  return ready;
}
