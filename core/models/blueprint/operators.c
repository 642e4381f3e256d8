#include "models/blueprint/operators.h"

#include <math.h>
#include <string.h>

#include "models/blueprint/ancestry.h"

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
  population->origins[neuron] = ancestry_birth(population, OPERATOR_IMMIGRATION, 0, 0);
  ancestry_mark_links(population, neuron, true);
}

static void record_children(Population *population, Origin *origins, const int parents[2],
                            const int children[2]) {
  const int64_t ids[2] = {origins[parents[0]].id, origins[parents[1]].id};
  for (int i = 0; i < 2; i++)
    origins[children[i]] = ancestry_birth(population, OPERATOR_CROSSOVER, ids[i], ids[!i]);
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
  ancestry_cross_links(population, parents, children, cut);
  record_children(population, population->origins, parents, children);
}

void population_mutate_neuron(Population *population, int neuron, double rate, Rng *rng) {
  bool changed = false;
  for (int k = 0; k < population->shape.links; k++) {
    bool redrawn = rng_float(rng) < rate;
    if (redrawn) neuron_labels(population, neuron)[k] = draw_label(population, rng);
    bool negated = rng_float(rng) < rate;
    if (negated) neuron_weights(population, neuron)[k] *= -1;
    changed |= redrawn || negated;
  }
  if (changed) ancestry_change(population, &population->origins[neuron], OPERATOR_MUTATION);
}

void population_perturb_neuron(Population *population, int neuron, double spread, Rng *rng) {
  float *weights = neuron_weights(population, neuron), unit = (float)(spread * sqrt(3) / INT16_MAX);
  for (int k = 0, links = population->shape.links; k < links;) {
    uint64_t bits = rng_next(rng);
    for (int end = k + 4 < links ? k + 4 : links; k < end; k++, bits >>= 16)
      weights[k] += unit * ((float)(int16_t)bits + 0.5F);
  }
  if (spread > 0) ancestry_change(population, &population->origins[neuron], OPERATOR_MUTATION);
}

static void swap_bytes(void *a, void *b, size_t bytes) {
  char held[NET_MAX_LINKS * sizeof(float)];
  memcpy(held, a, bytes);
  memmove(a, b, bytes);
  memcpy(b, held, bytes);
}

void population_swap_neurons(Population *population, int neuron, Population *other,
                             int its_neuron) {
  size_t links = (size_t)population->shape.links, words = (size_t)mark_words(&population->shape);
  swap_bytes(neuron_labels(population, neuron), neuron_labels(other, its_neuron),
             links * sizeof(uint16_t));
  swap_bytes(neuron_weights(population, neuron), neuron_weights(other, its_neuron),
             links * sizeof(float));
  swap_bytes(neuron_marks(population, neuron), neuron_marks(other, its_neuron),
             words * sizeof(uint64_t));
  swap_bytes(&population->origins[neuron], &other->origins[its_neuron], sizeof(Origin));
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
  *blueprint_origin(population, blueprint) = ancestry_birth(population, OPERATOR_IMMIGRATION, 0, 0);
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
  record_children(population, blueprint_origin(population, 0), parents, children);
  return true;
}

void population_mutate_blueprint(Population *population, int blueprint, double rate, Rng *rng) {
  bool changed = false;
  for (int i = 0; i < population->sizes[blueprint]; i++) {
    if (rng_float(rng) >= rate) continue;
    blueprint_references(population, blueprint)[i] = rng_below(rng, population->shape.neurons);
    changed = true;
  }
  if (!changed) return;
  population->fitness[blueprint] = NAN;
  ancestry_change(population, blueprint_origin(population, blueprint), OPERATOR_MUTATION);
}
