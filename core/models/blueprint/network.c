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

/* What the links of a blueprint's neurons add up to, for each label. */
typedef struct {
  float peak[MAX_LABELS], greatest_sum[MAX_LABELS];
} Extents;

/* Sets the weight of every link of the blueprint, neuron by neuron. Of a neuron's links with the
 * same label, the first gets their sum and the others 0. */
static void merge_links(const Population *population, int blueprint, float *merged,
                        Extents *extents) {
  int links = population->shape.links;
  size_t bytes = ((size_t)population->shape.inputs + population->shape.outputs) * sizeof(float);
  float totals[MAX_LABELS];
  memset(totals, 0, bytes);
  memset(extents->peak, 0, bytes);
  memset(extents->greatest_sum, 0, bytes);
  for (int i = 0; i < population->sizes[blueprint]; i++, merged += links) {
    int neuron = blueprint_references(population, blueprint)[i];
    const uint16_t *labels = neuron_labels(population, neuron);
    const float *weights = neuron_weights(population, neuron);
    for (int k = 0; k < links; k++) totals[labels[k]] += weights[k];
    for (int k = 0; k < links; k++) {
      int label = labels[k];
      merged[k] = totals[label];
      totals[label] = 0;
      float size = smaller(__builtin_fabsf(merged[k]), NETWORK_WEIGHT_LIMIT);
      extents->peak[label] = larger(extents->peak[label], size);
      extents->greatest_sum[label] += size;
    }
  }
}

/* Sets `input_step` and `output_scale` from the largest weights and the largest possible sums. */
static void choose_scales(Network *network, const Extents *extents) {
  const float *peak = extents->peak, *greatest_sum = extents->greatest_sum;
  int label_count = network->inputs + network->outputs;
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

bool network_compile(Network *network, void *memory, const Population *population, int blueprint,
                     int block, Buffer *scratch) {
  int size = population->sizes[blueprint], links = population->shape.links;
  float *merged = buffer_recycle(scratch, (size_t)size * (size_t)links * sizeof *merged);
  if (!merged) return false;
  int16_t *rows = memset(memory, 0, network_bytes(population, blueprint, block));
  size_t width = (size_t)width_of(population, blueprint, block);
  int inputs = population->shape.inputs;
  *network = (Network){.inputs = inputs,
                       .outputs = population->shape.outputs,
                       .width = (int)width,
                       .input_rows = rows,
                       .output_rows = rows + (size_t)inputs * width};
  Extents extents;
  merge_links(population, blueprint, merged, &extents);
  choose_scales(network, &extents);

  float input_scale = (float)NETWORK_ONE / (float)network->input_step;
  float output_scale = network->output_scale;
  for (int i = 0; i < size; i++, merged += links) {
    const uint16_t *labels =
        neuron_labels(population, blueprint_references(population, blueprint)[i]);
    int16_t weights[NET_MAX_LINKS];
    for (int k = 0; k < links; k++)
      weights[k] = quantise(merged[k], labels[k] < inputs ? input_scale : output_scale);
    /* Backwards, so that the first link of each label is the one that stays. */
    for (int k = links; k-- > 0;) rows[labels[k] * width + (size_t)i] = weights[k];
  }
  return true;
}
