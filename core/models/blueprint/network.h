/* A blueprint compiled to integers, ready to play. It is read-only, so threads share it.
 *
 * Integer sums do not depend on their order, so incremental, from-scratch, scalar and vector
 * evaluation agree to the bit. The number formats:
 *
 * - A neuron's links with the same label are added up, and saturate at NETWORK_WEIGHT_LIMIT.
 * - Hidden sums and activations count in units of 1/4096. So do input weights, unless one is
 *   over 8; then all are divided by `input_step`.
 * - Only the order and signs of outputs matter, so output weights get the largest scale at which
 *   each fits 16 bits and no output's sum can wrap.
 */
#pragma once

#include "models/blueprint/population.h"
#include "models/model.h"

enum {
  NETWORK_WEIGHT_LIMIT = 64,
  NETWORK_ONE = 4096,
};

typedef struct {
  int inputs, outputs;
  int width;                         /* hidden neurons, with padding */
  int input_step;                    /* 1, 2, 4 or 8 */
  float output_scale;                /* what an output weight of 1 became */
  int16_t *input_rows, *output_rows; /* for each input or output, its `width` weights */
} Network;

/* Memory for the rows of one blueprint's network, padded with zeros to a multiple of `block`
 * neurons. It is a multiple of MODEL_ALIGNMENT. */
size_t network_bytes(const Population *population, int blueprint, int block);

/* The network keeps `memory`, which should be aligned, and nothing of the population. False if
 * memory is short. */
bool network_compile(Network *network, void *memory, const Population *population, int blueprint,
                     int block, Buffer *scratch);
