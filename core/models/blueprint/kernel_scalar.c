/* The portable kernel, and the definition of what the others compute. */
#include "models/blueprint/kernel.h"

const int16_t kernel_sigmoid_cubics[4][8] = {
    {3, 7574, 12482, 14834, 15799, 16169, 16307, 16358},
    {8221, 6472, 3439, 1474, 575, 216, 80, 30},
    {-133, -1643, -1306, -639, -261, -100, -37, -14},
    {-517, 78, 219, 129, 56, 22, 8, 3},
};

int16_t kernel_sigmoid(int32_t sum) {
  int32_t size = sum < 0 ? -sum : sum;
  if (size > INT16_MAX) size = INT16_MAX;
  int32_t piece = size / NETWORK_ONE, t = size % NETWORK_ONE * 8;
  int32_t rise = kernel_sigmoid_cubics[3][piece];
  for (int n = 2; n >= 0; n--) rise = ((rise * t + 0x4000) >> 15) + kernel_sigmoid_cubics[n][piece];
  rise >>= 3;
  return (int16_t)(NETWORK_ONE / 2 + (sum < 0 ? -rise : rise));
}

static int32_t evaluate(Accumulator *accumulator, const uint16_t *candidates, int count,
                        int32_t *logits) {
  const Network *network = accumulator->network;
  size_t width = (size_t)network->width;
  for (int c = 0; c < accumulator->change_count; c++) {
    const int16_t *row = network->input_rows + (size_t)accumulator->changes[c].input * width;
    int16_t by = (int16_t)(accumulator->changes[c].by * network->input_step);
    for (size_t h = 0; h < width; h++) accumulator->sums[h] += row[h] * by;
  }
  accumulator->change_count = 0;

  int16_t activations[NET_MAX_HIDDEN];
  for (size_t h = 0; h < width; h++) activations[h] = kernel_sigmoid(accumulator->sums[h]);

  int32_t best = INT32_MIN;
  for (int i = 0; i < count; i++) {
    const int16_t *row = network->output_rows + candidates[i] * width;
    int32_t sum = 0;
    for (size_t h = 0; h < width; h++) sum += row[h] * activations[h];
    logits[i] = (sum & ~LOGIT_TAG) | candidates[i];
    if (logits[i] > best) best = logits[i];
  }
  return best;
}

const Kernel kernel_scalar = {8, evaluate};
