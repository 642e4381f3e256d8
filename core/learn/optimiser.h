/* One step of gradient descent on one tensor: Muon (Jordan and others 2024) for a matrix between
 * hidden layers, and Adam (Kingma and Ba 2015) for the rest. Tensors are independent, so threads
 * may step different ones at once. Every instruction set gives the same bits. */
#pragma once

#include "models/model.h"

/* training_options (train.h) describes these. */
typedef struct {
  double rate, adam_ratio, weight_decay, averaging;
} Optimiser;

/* All that the optimiser keeps, with a number of each for every parameter. */
typedef struct {
  double *weights, *average; /* the parameters, and their running mean */
  double *momentum, *variance;
} OptimiserState;

/* `first` is the tensor's first parameter, `gradient` is the tensor's own and is overwritten, and
 * `step` counts from 1 over the whole run. False if memory is short. */
bool optimiser_step(const Optimiser *settings, const OptimiserState *state, const Tensor *tensor,
                    size_t first, float *gradient, int64_t step, Simd simd, Buffer *scratch);
