/* The portable kernel for shared weights. It is the plainest, so it also says what the others
 * compute. */
#include "base/lanes.h"
#include "models/shared/network.h"

enum { ROW_VECTORS = SHARED_LANES / LANE_COUNT, BLOCK_VECTORS = SHARED_BLOCK_LANES / LANE_COUNT };

_Static_assert((int)SHARED_BLOCK == LANE_COUNT, "a vector is a block's neurons in one orientation");

static inline void add_row(Lanes *sums, const int16_t *row, size_t vectors) {
  for (size_t v = 0; v < vectors; v++) sums[v] += lanes_load(row + v * LANE_COUNT);
}

static int32_t score_block(const SharedNetwork *network, int block, Lanes from_features,
                           const uint8_t *codes, const int *offsets) {
  Lanes sums[BLOCK_VECTORS];
  for (size_t v = 0; v < BLOCK_VECTORS; v++) sums[v] = from_features;
  for (int i = 0; i < FEATURES_WINDOW; i++)
    add_row(sums, network->windows[block][i][codes[offsets[i]]], BLOCK_VECTORS);
  int16_t activations[SHARED_BLOCK_LANES];
  for (size_t v = 0; v < BLOCK_VECTORS; v++)
    lanes_store(activations + v * LANE_COUNT, lanes_max(sums[v], lanes_of(0)));
  return lanes_dot(activations, network->shape_outputs, ROW_VECTORS) +
         lanes_dot(activations + SHARED_LANES, network->shape_outputs, ROW_VECTORS);
}

void shared_kernel_scalar(const SharedNetwork *network, const GoFeatures *extracted,
                          int32_t *logits) {
  int offsets[FEATURES_WINDOW];
  go_window_offsets(extracted->stride, offsets);
  for (int i = 0; i < extracted->count; i++) {
    const Candidate *candidate = &extracted->candidates[i];
    Lanes sums[ROW_VECTORS] = {0};
    add_row(sums, network->bias, ROW_VECTORS);
    add_row(sums, network->features[FEATURE_PHASE][extracted->phase], ROW_VECTORS);
    add_row(sums, network->features[FEATURE_LEAD][extracted->lead], ROW_VECTORS);
    for (int feature = 0; feature < MOVE_FEATURES; feature++)
      add_row(sums, network->features[feature][extracted->values[feature][candidate->slot]],
              ROW_VECTORS);

    int16_t activations[SHARED_LANES];
    for (size_t v = 0; v < ROW_VECTORS; v++)
      lanes_store(activations + v * LANE_COUNT,
                  lanes_max(sums[v], lanes_load(network->floors + v * LANE_COUNT)));
    int32_t score = lanes_dot(activations, network->outputs, ROW_VECTORS);
    for (int block = 0; block < network->blocks; block++)
      score +=
          score_block(network, block, sums[block], extracted->codes + candidate->cell, offsets);
    logits[i] = score;
  }
}
