#include "models/blueprint/population.h"

#include <math.h>
#include <string.h>

#define FIELD(name) OPTION(PopulationShape, name, OPTION_INTEGER)

const Option population_shape_fields[] = {
    {FIELD(inputs), OPTION_NO_DEFAULT, 1, NET_MAX_INPUTS},
    {FIELD(outputs), OPTION_NO_DEFAULT, 1, NET_MAX_OUTPUTS},
    {FIELD(neurons), 2000, 1, NET_MAX_NEURONS, "neurons on each side"},
    {FIELD(links), 50, 1, NET_MAX_LINKS, "connections in a neuron"},
    {FIELD(blueprints), 100, 1, NET_MAX_BLUEPRINTS, "blueprints on each side"},
    {FIELD(min_size), 24, 1, NET_MAX_HIDDEN, "fewest neurons in a blueprint"},
    {FIELD(max_size), 100, 1, NET_MAX_HIDDEN, "most neurons in a blueprint"},
    {0},
};

static const char *const SIGHTS[] = {"board", "rings", "features", "result", "file", NULL};

const Option population_kind_fields[] = {
    {OPTION(PopulationShape, sees, OPTION_CHOICE), SEES_BOARD, .choices = SIGHTS},
    {OPTION(PopulationShape, linear, OPTION_FLAG)},
    {0},
};

bool population_check_shape(const PopulationShape *shape, Error *error) {
  for (const Option *field = population_shape_fields; field->name; field++) {
    double value = option_get(field, shape);
    if (value < field->least || value > field->most)
      return error_set(error, ERROR_FAILURE, "%s must be from %.0f to %.0f, not %.0f", field->name,
                       field->least, field->most, value);
  }
  if (shape->min_size <= shape->max_size) return true;
  return error_set(error, ERROR_MISUSE, "min_size (%d) must not be above max_size (%d)",
                   shape->min_size, shape->max_size);
}

size_t ancestry_words(const PopulationShape *shape) {
  size_t origins = ((size_t)shape->neurons + (size_t)shape->blueprints) * sizeof(Origin);
  return (sizeof(Lineage) + origins) / sizeof(int64_t) +
         (size_t)shape->neurons * (size_t)mark_words(shape);
}

size_t population_bytes(const PopulationShape *shape) {
  size_t neuron = (size_t)shape->links * (sizeof(float) + sizeof(uint16_t));
  size_t blueprint = sizeof(double) + ((size_t)shape->max_size + 1) * sizeof(int32_t);
  return sizeof(Population) + ancestry_words(shape) * sizeof(int64_t) +
         (size_t)shape->neurons * neuron + (size_t)shape->blueprints * blueprint;
}

static Population *lay_out(Population *population, const PopulationShape *shape) {
  population->shape = *shape;
  population->lineage = (Lineage *)(population + 1);
  population->origins = (Origin *)(population->lineage + 1);
  population->marks = (uint64_t *)blueprint_origin(population, shape->blueprints);
  population->fitness = (double *)neuron_marks(population, shape->neurons);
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
  target->origins[to] = source->origins[from];
  for (int word = 0; word < mark_words(&source->shape); word++)
    neuron_marks(target, to)[word] = neuron_marks(source, from)[word];
}

void population_copy_blueprint(Population *target, int to, const Population *source, int from) {
  target->fitness[to] = source->fitness[from];
  *blueprint_origin(target, to) = *blueprint_origin(source, from);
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
  *single->lineage = *population->lineage;
  *blueprint_origin(single, 0) = *blueprint_origin(population, blueprint);
  for (int i = 0; i < single->shape.neurons; i++) {
    population_copy_neuron(single, i, population, references[i]);
    single->references[i] = i;
  }
}
