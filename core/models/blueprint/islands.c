#include "models/blueprint/islands.h"

#include <stdlib.h>

static int island_size(int members, int island, int islands) {
  return island_start(members, island + 1, islands) - island_start(members, island, islands);
}

PopulationShape island_shape(const PopulationShape *whole, int island, int islands) {
  PopulationShape shape = *whole;
  shape.neurons = island_size(whole->neurons, island, islands);
  shape.blueprints = island_size(whole->blueprints, island, islands);
  return shape;
}

void island_take(Population *part, const Population *whole, int island, int islands) {
  int neuron = island_start(whole->shape.neurons, island, islands);
  int blueprint = island_start(whole->shape.blueprints, island, islands);
  *part->lineage = *whole->lineage;
  for (int n = 0; n < part->shape.neurons; n++) population_copy_neuron(part, n, whole, neuron + n);
  for (int b = 0; b < part->shape.blueprints; b++) {
    population_copy_blueprint(part, b, whole, blueprint + b);
    int32_t *references = blueprint_references(part, b);
    for (int i = 0; i < part->sizes[b]; i++)
      references[i] = abs(references[i] - neuron) % part->shape.neurons;
  }
}

void island_return(Population *whole, const Population *part, int island, int islands) {
  int neuron = island_start(whole->shape.neurons, island, islands);
  int blueprint = island_start(whole->shape.blueprints, island, islands);
  *whole->lineage = *part->lineage;
  for (int n = 0; n < part->shape.neurons; n++) population_copy_neuron(whole, neuron + n, part, n);
  for (int b = 0; b < part->shape.blueprints; b++) {
    population_copy_blueprint(whole, blueprint + b, part, b);
    for (int i = 0; i < part->sizes[b]; i++)
      blueprint_references(whole, blueprint + b)[i] += neuron;
  }
}
