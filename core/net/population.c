#include "net/population.h"

#include <math.h>
#include <string.h>

bool population_check_shape(const PopulationShape *shape, Error *error) {
  const struct {
    const char *name;
    int value, least, most;
  } fields[] = {
      {"inputs", shape->inputs, 1, NET_MAX_INPUTS},
      {"outputs", shape->outputs, 1, NET_MAX_OUTPUTS},
      {"neurons", shape->neurons, 1, NET_MAX_NEURONS},
      {"links", shape->links, 1, NET_MAX_LINKS},
      {"blueprints", shape->blueprints, 1, NET_MAX_BLUEPRINTS},
      {"min_size", shape->min_size, 1, NET_MAX_HIDDEN},
      {"max_size", shape->max_size, shape->min_size, NET_MAX_HIDDEN},
  };
  for (size_t i = 0; i < sizeof fields / sizeof *fields; i++)
    if (fields[i].value < fields[i].least || fields[i].value > fields[i].most)
      return error_set(error, "%s must be from %d to %d, not %d", fields[i].name, fields[i].least,
                       fields[i].most, fields[i].value);
  return true;
}

size_t population_bytes(const PopulationShape *shape) {
  size_t neuron = (size_t)shape->links * (sizeof(float) + sizeof(uint16_t));
  size_t blueprint = sizeof(double) + ((size_t)shape->max_size + 1) * sizeof(int32_t);
  return sizeof(Population) + (size_t)shape->neurons * neuron +
         (size_t)shape->blueprints * blueprint;
}

static Population *lay_out(Population *population, const PopulationShape *shape) {
  population->shape = *shape;
  population->fitness = (double *)(population + 1);
  population->weights = (float *)(population->fitness + shape->blueprints);
  population->references = (int32_t *)neuron_weights(population, shape->neurons);
  population->sizes = blueprint_references(population, shape->blueprints);
  population->labels = (uint16_t *)(population->sizes + shape->blueprints);
  return population;
}

Population *population_clone(void *memory, const Population *source) {
  return lay_out(memcpy(memory, source, population_bytes(&source->shape)), &source->shape);
}

Population *population_init(void *memory, const PopulationShape *shape) {
  Population *population = lay_out(memset(memory, 0, population_bytes(shape)), shape);
  for (int b = 0; b < shape->blueprints; b++) {
    population->fitness[b] = NAN;
    population->sizes[b] = shape->min_size;
  }
  return population;
}

float population_weight(double value) {
  /* Far beyond where networks saturate, and small enough that sums of weights stay finite. */
  const double limit = 1e30;
  return (float)fmax(-limit, fmin(limit, value));
}

void population_copy_neuron(Population *target, int to, const Population *source, int from) {
  size_t links = (size_t)source->shape.links;
  memmove(neuron_labels(target, to), neuron_labels(source, from), links * sizeof(uint16_t));
  memmove(neuron_weights(target, to), neuron_weights(source, from), links * sizeof(float));
}

void population_copy_blueprint(Population *target, int to, const Population *source, int from) {
  target->fitness[to] = source->fitness[from];
  target->sizes[to] = source->sizes[from];
  memmove(blueprint_references(target, to), blueprint_references(source, from),
          (size_t)source->sizes[from] * sizeof(int32_t));
}

PopulationShape population_shape_of_one(const Population *population, int blueprint) {
  PopulationShape shape = population->shape;
  shape.blueprints = 1;
  shape.neurons = shape.min_size = shape.max_size = population->sizes[blueprint];
  return shape;
}

void population_extract(Population *single, const Population *population, int blueprint) {
  const int32_t *references = blueprint_references(population, blueprint);
  for (int i = 0; i < single->shape.neurons; i++) {
    population_copy_neuron(single, i, population, references[i]);
    single->references[i] = i;
  }
}
