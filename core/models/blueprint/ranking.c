#include "models/blueprint/ranking.h"

#include <math.h>
#include <stdlib.h>

#include "base/order.h"
#include "models/blueprint/islands.h"

bool population_neuron_fitness(const Population *population, double *fitness) {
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

static void order_islands(const double *fitness, int count, int islands, int *order, int *scratch) {
  for (int island = 0; island < islands; island++) {
    int first = island_start(count, island, islands),
        end = island_start(count, island + 1, islands);
    order_descending(fitness + first, end - first, order + first, scratch);
    for (int i = first; i < end; i++) order[i] += first;
  }
}

static void rearrange(Population *population, const Population *old, const double *neuron_fitness,
                      int islands, int *order, int *scratch) {
  const PopulationShape *shape = &population->shape;
  order_islands(old->fitness, shape->blueprints, islands, order, scratch);
  for (int b = 0; b < shape->blueprints; b++)
    population_copy_blueprint(population, b, old, order[b]);

  order_islands(neuron_fitness, shape->neurons, islands, order, scratch);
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

bool population_rank(Population *population, int islands, int *followed, int followed_count) {
  const PopulationShape *shape = &population->shape;
  size_t most = (size_t)(shape->neurons > shape->blueprints ? shape->neurons : shape->blueprints);
  void *memory = malloc(population_bytes(shape));
  double *neuron_fitness = malloc((size_t)shape->neurons * sizeof *neuron_fitness);
  int *order = calloc(2 * most, sizeof *order);
  bool ready =
      memory && neuron_fitness && order && population_neuron_fitness(population, neuron_fitness);
  if (ready)
    rearrange(population, population_clone(memory, population), neuron_fitness, islands, order,
              order + most);
  for (int i = 0; ready && i < followed_count; i++) followed[i] = order[most + followed[i]];
  free(order);
  free(neuron_fitness);
  free(memory);
  return ready;
}
