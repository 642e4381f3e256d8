/* Linear neurons. Such a neuron has no sigmoid and no output weight, so crossing two cannot turn
 * the meaning of a connection round. A move's logit is the mean of the blueprint's neurons.
 *
 * The label after the inputs' is the neuron's bias. Any further label connects it to a neuron of
 * the second layer. That neuron takes the mean of what it is sent, and is rectified; the first adds
 * to the logit, the second subtracts from it, and so on.
 *
 * So a blueprint amounts to a small matrix. It has a row for the logit and one for each neuron of
 * the second layer, and a column for each input and for the bias. The mean of many blueprints'
 * matrices is a network of the same size: a blueprint of blueprints (Zela 2013, 8.2). */
#pragma once

#include "models/blueprint/population.h"

enum { LINEAR_MAX_ROWS = 9 };

/* A row has a column for every label. Those after the bias mean nothing. */
static inline size_t linear_cells(const PopulationShape *shape) {
  return (size_t)shape->outputs * (size_t)(shape->inputs + shape->outputs);
}

/* Adds `share` times one neuron's part to a matrix. */
void linear_add_neuron(float *matrix, const Population *population, int neuron, float share);

/* Adds `share` times the mean matrix of the first `count` blueprints. False if memory is short. */
bool linear_add_blueprints(float *matrix, const Population *population, int count, double share);

/* Saturates a finished matrix's weights, so that whatever is made of them is finite. */
void linear_limit(float *matrix, const PopulationShape *shape);

/* What the logit gets from a row's sum. */
static inline double linear_output(int row, double sum) {
  if (row == 0) return sum;
  return sum > 0 ? (row % 2 ? sum : -sum) : 0;
}

/* The shape of the one blueprint that linear_fill makes. */
PopulationShape linear_merged_shape(const PopulationShape *shape);

/* Gives a population of that shape this matrix. */
void linear_fill(Population *merged, const float *matrix);
