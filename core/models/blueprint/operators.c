#include "models/blueprint/operators.h"

#include <math.h>
#include <string.h>

static uint16_t draw_label(const Population *population, Rng *rng) {
  return (uint16_t)rng_below(rng, population->shape.inputs + population->shape.outputs);
}

/* How many genes go before a cut. Both parts get at least one, where there are two to share. */
static int draw_cut(int genes, Rng *rng) { return 1 + rng_below(rng, genes - 1); }

void population_renew_neuron(Population *population, int neuron, double spread, Rng *rng) {
  for (int k = 0; k < population->shape.links; k++) {
    neuron_labels(population, neuron)[k] = draw_label(population, rng);
    neuron_weights(population, neuron)[k] = population_weight(spread * rng_normal(rng));
  }
}

void population_cross_neurons(Population *population, const int parents[2], const int children[2],
                              Rng *rng) {
  int cut = draw_cut(population->shape.links, rng);
  for (int k = 0; k < population->shape.links; k++) {
    uint16_t labels[2];
    float weights[2];
    for (int i = 0; i < 2; i++) {
      labels[i] = neuron_labels(population, parents[i ^ (k >= cut)])[k];
      weights[i] = neuron_weights(population, parents[i ^ (k >= cut)])[k];
    }
    for (int i = 0; i < 2; i++) {
      neuron_labels(population, children[i])[k] = labels[i];
      neuron_weights(population, children[i])[k] = weights[i];
    }
  }
}

void population_mutate_neuron(Population *population, int neuron, double rate, Rng *rng) {
  for (int k = 0; k < population->shape.links; k++) {
    if (rng_float(rng) < rate) neuron_labels(population, neuron)[k] = draw_label(population, rng);
    if (rng_float(rng) < rate) neuron_weights(population, neuron)[k] *= -1;
  }
}

void population_perturb_neuron(Population *population, int neuron, double spread, Rng *rng) {
  float *weights = neuron_weights(population, neuron), unit = (float)(spread * sqrt(3) / INT16_MAX);
  for (int k = 0, links = population->shape.links; k < links;) {
    uint64_t bits = rng_next(rng);
    for (int end = k + 4 < links ? k + 4 : links; k < end; k++, bits >>= 16)
      weights[k] += unit * ((float)(int16_t)bits + 0.5F);
  }
}

void population_swap_neurons(Population *population, int neuron, Population *other,
                             int its_neuron) {
  uint16_t *labels = neuron_labels(population, neuron),
           *its_labels = neuron_labels(other, its_neuron);
  float *weights = neuron_weights(population, neuron),
        *its_weights = neuron_weights(other, its_neuron);
  for (int k = 0, links = population->shape.links; k < links; k++) {
    uint16_t label = labels[k];
    float weight = weights[k];
    labels[k] = its_labels[k];
    weights[k] = its_weights[k];
    its_labels[k] = label;
    its_weights[k] = weight;
  }
}

void population_reinforce_neuron(Population *population, int neuron, const double *gains) {
  float *weights = neuron_weights(population, neuron);
  for (int k = 0; k < population->shape.links; k++) {
    int output = neuron_labels(population, neuron)[k] - population->shape.inputs;
    if (output >= 0) weights[k] = population_weight(weights[k] + gains[output]);
  }
}

void population_renew_blueprint(Population *population, int blueprint, Rng *rng) {
  const PopulationShape *shape = &population->shape;
  int size = shape->min_size + rng_below(rng, shape->max_size - shape->min_size + 1);
  population->sizes[blueprint] = size;
  population->fitness[blueprint] = NAN;
  for (int i = 0; i < size; i++)
    blueprint_references(population, blueprint)[i] = rng_below(rng, shape->neurons);
}

bool population_cross_blueprints(Population *population, const int parents[2],
                                 const int children[2], Rng *rng) {
  const int sizes[2] = {population->sizes[parents[0]], population->sizes[parents[1]]};
  int heads[2];
  heads[0] = draw_cut(sizes[0], rng);
  heads[1] =
      population->shape.min_size == population->shape.max_size ? heads[0] : draw_cut(sizes[1], rng);
  const int tails[2] = {sizes[0] - heads[0], sizes[1] - heads[1]};

  int32_t made[2][NET_MAX_HIDDEN];
  for (int i = 0; i < 2; i++) {
    int size = heads[i] + tails[!i];
    if (size < population->shape.min_size || size > population->shape.max_size) return false;
    memcpy(made[i], blueprint_references(population, parents[i]),
           (size_t)heads[i] * sizeof(int32_t));
    memcpy(made[i] + heads[i], blueprint_references(population, parents[!i]) + heads[!i],
           (size_t)tails[!i] * sizeof(int32_t));
  }
  for (int i = 0; i < 2; i++) {
    int size = heads[i] + tails[!i];
    memcpy(blueprint_references(population, children[i]), made[i], (size_t)size * sizeof(int32_t));
    population->sizes[children[i]] = size;
    population->fitness[children[i]] = NAN;
  }
  return true;
}

void population_mutate_blueprint(Population *population, int blueprint, double rate, Rng *rng) {
  for (int i = 0; i < population->sizes[blueprint]; i++) {
    if (rng_float(rng) >= rate) continue;
    blueprint_references(population, blueprint)[i] = rng_below(rng, population->shape.neurons);
    population->fitness[blueprint] = NAN;
  }
}
