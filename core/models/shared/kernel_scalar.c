/* The portable kernel for shared weights, and the definition of what the others compute. */
#include "models/shared/network.h"

static int32_t score_block(const SharedNetwork *network, int block, const int16_t *from_features,
                           const uint8_t *codes, const int *offsets) {
  int16_t sums[SHARED_BLOCK_LANES];
  for (int lane = 0; lane < SHARED_BLOCK_LANES; lane++)
    sums[lane] = from_features[block * SHARED_BLOCK + lane % SHARED_BLOCK];
  for (int i = 0; i < SHARED_WINDOW; i++) {
    const int16_t *row = network->windows[block][i][codes[offsets[i]]];
    for (int lane = 0; lane < SHARED_BLOCK_LANES; lane++) sums[lane] += row[lane];
  }
  int32_t score = 0;
  for (int lane = 0; lane < SHARED_BLOCK_LANES; lane++)
    score += (sums[lane] > 0 ? sums[lane] : 0) * network->shape_outputs[lane % SHARED_LANES];
  return score;
}

void shared_kernel_scalar(const SharedNetwork *network, const GoFeatures *extracted,
                          int32_t *logits) {
  int offsets[SHARED_WINDOW];
  shared_window_offsets(extracted->stride, offsets);
  for (int i = 0; i < extracted->count; i++) {
    const Candidate *candidate = &extracted->candidates[i];
    int16_t sums[SHARED_LANES];
    for (int lane = 0; lane < SHARED_LANES; lane++)
      sums[lane] =
          (int16_t)(network->bias[lane] + network->features[FEATURE_PHASE][extracted->phase][lane] +
                    network->features[FEATURE_LEAD][extracted->lead][lane]);
    for (int feature = 0; feature < MOVE_FEATURES; feature++)
      for (int lane = 0; lane < SHARED_LANES; lane++)
        sums[lane] += network->features[feature][candidate->features[feature]][lane];

    int32_t score = 0;
    for (int lane = 0; lane < SHARED_LANES; lane++)
      score += (sums[lane] > network->floors[lane] ? sums[lane] : network->floors[lane]) *
               network->outputs[lane];
    for (int block = 0; block < network->blocks; block++)
      score += score_block(network, block, sums, extracted->codes + candidate->cell, offsets);
    logits[i] = score;
  }
}
