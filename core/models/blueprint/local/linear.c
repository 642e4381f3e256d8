#include "models/blueprint/local/linear.h"

#include <stdlib.h>

static float limited(float value, float most) {
  return value > most ? most : value < -most ? -most : value;
}

void linear_add_neuron(float *matrix, const Population *population, int neuron, float share) {
  const uint16_t *labels = neuron_labels(population, neuron);
  const float *weights = neuron_weights(population, neuron);
  int inputs = population->shape.inputs, links = population->shape.links,
      rows = population->shape.outputs;
  float sent[LINEAR_MAX_ROWS] = {1};
  for (int k = 0; k < links && rows > 1; k++)
    if (labels[k] > inputs) sent[labels[k] - inputs] += weights[k];
  for (int row = 0; row < rows; row++, matrix += inputs + rows) {
    float factor = share * limited(sent[row], 1000);
    if (factor == 0) continue;
#pragma GCC unroll 4
    for (int k = 0; k < links; k++) matrix[labels[k]] += factor * weights[k];
  }
}

void linear_limit(float *matrix, const PopulationShape *shape) {
  for (size_t i = 0; i < linear_cells(shape); i++) matrix[i] = limited(matrix[i], 1e20F);
}

bool linear_add_blueprints(float *matrix, const Population *population, int count, double share) {
  double *shares = calloc((size_t)population->shape.neurons, sizeof *shares);
  if (!shares) return false;
  for (int b = 0; b < count; b++) {
    double each = share / count / population->sizes[b];
    for (int i = 0; i < population->sizes[b]; i++)
      shares[blueprint_references(population, b)[i]] += each;
  }
  for (int n = 0; n < population->shape.neurons; n++)
    linear_add_neuron(matrix, population, n, (float)shares[n]);
  free(shares);
  return true;
}

PopulationShape linear_merged_shape(const PopulationShape *shape) {
  PopulationShape merged = *shape;
  merged.blueprints = 1;
  merged.neurons = merged.min_size = merged.max_size = shape->outputs;
  merged.links = shape->inputs + 1 + (shape->outputs > 1);
  return merged;
}

/* There is a neuron for each row. Each adds to the logit too, so the first takes that back. */
void linear_fill(Population *merged, const float *matrix) {
  int columns = merged->shape.inputs + 1, rows = merged->shape.outputs;
  for (int row = 0; row < rows; row++) {
    uint16_t *labels = neuron_labels(merged, row);
    float *weights = neuron_weights(merged, row);
    merged->references[row] = row;
    for (int i = 0; i < columns; i++) {
      labels[i] = (uint16_t)i;
      weights[i] = (float)rows * matrix[row * (columns + rows - 1) + i];
      if (row > 0) neuron_weights(merged, 0)[i] -= weights[i];
    }
    if (rows == 1) continue;
    labels[columns] = (uint16_t)(columns - 1 + row);
    weights[columns] = row > 0;
  }
}
