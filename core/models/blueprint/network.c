#include "models/blueprint/network.h"

#include <string.h>

enum { MAX_LABELS = NET_MAX_INPUTS + NET_MAX_OUTPUTS };

static int width_of(const Population *population, int blueprint, int block) {
  return (population->sizes[blueprint] + block - 1) / block * block;
}

size_t network_bytes(const Population *population, int blueprint, int block) {
  size_t labels = (size_t)population->shape.inputs + (size_t)population->shape.outputs;
  size_t bytes = labels * (size_t)width_of(population, blueprint, block) * sizeof(int16_t);
  return model_round_up(bytes);
}

static float smaller(float a, float b) { return a < b ? a : b; }
static float larger(float a, float b) { return a > b ? a : b; }

/* Sets totals[label], for each label the neuron has, to the sum of its links with that label. */
static void add_links(const Population *population, int neuron, float totals[MAX_LABELS]) {
  const uint16_t *labels = neuron_labels(population, neuron);
  const float *weights = neuron_weights(population, neuron);
  for (int k = 0; k < population->shape.links; k++) totals[labels[k]] = 0;
  for (int k = 0; k < population->shape.links; k++) totals[labels[k]] += weights[k];
}

/* Sets `input_step` and `output_scale` from the largest weights and the largest possible sums. */
static void choose_scales(Network *network, const Population *population, int blueprint) {
  float totals[MAX_LABELS], peak[MAX_LABELS], greatest_sum[MAX_LABELS];
  int label_count = network->inputs + network->outputs;
  memset(peak, 0, (size_t)label_count * sizeof *peak);
  memset(greatest_sum, 0, (size_t)label_count * sizeof *greatest_sum);
  for (int i = 0; i < population->sizes[blueprint]; i++) {
    int neuron = blueprint_references(population, blueprint)[i];
    const uint16_t *labels = neuron_labels(population, neuron);
    add_links(population, neuron, totals);
    for (int k = 0; k < population->shape.links; k++) {
      float size = smaller(__builtin_fabsf(totals[labels[k]]), NETWORK_WEIGHT_LIMIT);
      peak[labels[k]] = larger(peak[labels[k]], size);
      greatest_sum[labels[k]] += size;
      totals[labels[k]] = 0; /* so that a repeated label counts once */
    }
  }

  network->input_step = 1;
  for (int label = 0; label < network->inputs; label++)
    while (peak[label] * NETWORK_ONE > (float)network->input_step * (INT16_MAX + 1))
      network->input_step *= 2;

  /* Rounding may add half a unit to each neuron's weight. */
  const int sum_limit = INT32_MAX / NETWORK_ONE - NET_MAX_HIDDEN;
  float unit = 1e-20F;
  for (int label = network->inputs; label < label_count; label++)
    unit = larger(unit, larger(peak[label] / INT16_MAX, greatest_sum[label] / (float)sum_limit));
  network->output_scale = 1 / unit;
}

static int16_t quantise(float weight, float scale) {
  float limit = smaller(NETWORK_WEIGHT_LIMIT * scale, INT16_MAX);
  float scaled = larger(-limit, smaller(limit, weight * scale));
  return (int16_t)(scaled + __builtin_copysignf(0.5F, scaled));
}

void network_compile(Network *network, void *memory, const Population *population, int blueprint,
                     int block) {
  int16_t *rows = memset(memory, 0, network_bytes(population, blueprint, block));
  size_t width = (size_t)width_of(population, blueprint, block);
  *network = (Network){.inputs = population->shape.inputs,
                       .outputs = population->shape.outputs,
                       .width = (int)width,
                       .input_rows = rows,
                       .output_rows = rows + (size_t)population->shape.inputs * width};
  choose_scales(network, population, blueprint);

  const float scales[2] = {(float)NETWORK_ONE / (float)network->input_step, network->output_scale};
  float totals[MAX_LABELS];
  for (int i = 0; i < population->sizes[blueprint]; i++) {
    int neuron = blueprint_references(population, blueprint)[i];
    const uint16_t *labels = neuron_labels(population, neuron);
    add_links(population, neuron, totals);
    for (int k = 0; k < population->shape.links; k++)
      rows[labels[k] * width + (size_t)i] =
          quantise(totals[labels[k]], scales[labels[k] >= network->inputs]);
  }
}
