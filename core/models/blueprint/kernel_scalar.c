/* The portable kernel. It is the plainest, so it also says what the others compute. */
#include "base/lanes.h"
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

/* A row of kernel_sigmoid_cubics at each lane's piece. Not every processor can look up a vector of
 * indices, so each bit of the piece halves the choices. */
static inline Lanes coefficient(int power, Lanes size) {
  Lanes choices[8];
  for (int i = 0; i < 8; i++) choices[i] = lanes_of(kernel_sigmoid_cubics[power][i]);
  for (size_t bit = NETWORK_ONE, left = 4; left > 0; bit *= 2, left /= 2)
    for (size_t i = 0; i < left; i++)
      choices[i] = lanes_pick((size & (int16_t)bit) != 0, choices[2 * i + 1], choices[2 * i]);
  return choices[0];
}

/* kernel_sigmoid, eight at a time. */
static inline Lanes activate(const int32_t sums[LANE_COUNT]) {
  Lanes sum;
  for (int i = 0; i < LANE_COUNT; i++) {
    int32_t below = sums[i] < INT16_MAX ? sums[i] : INT16_MAX;
    sum[i] = (int16_t)(below > -INT16_MAX ? below : -INT16_MAX);
  }
  Lanes size = lanes_max(sum, -sum), t = (size & (NETWORK_ONE - 1)) << 3;
  Lanes rise = coefficient(3, size);
  for (int n = 2; n >= 0; n--) {
    for (int i = 0; i < LANE_COUNT; i++) rise[i] = (int16_t)((rise[i] * t[i] + 0x4000) >> 15);
    rise += coefficient(n, size);
  }
  rise >>= 3;
  return NETWORK_ONE / 2 + lanes_pick(sum < 0, -rise, rise);
}

static int32_t evaluate(Accumulator *accumulator, const uint16_t *candidates, int count,
                        int32_t *logits) {
  const Network *network = accumulator->network;
  size_t vectors = (size_t)network->width / LANE_COUNT, width = vectors * LANE_COUNT;
  for (int c = 0; c < accumulator->change_count; c++) {
    const int16_t *row = network->input_rows + (size_t)accumulator->changes[c].input * width;
    int16_t by = (int16_t)(accumulator->changes[c].by * network->input_step);
    for (size_t h = 0; h < width; h++) accumulator->sums[h] += row[h] * by;
  }
  accumulator->change_count = 0;

  int16_t activations[NET_MAX_HIDDEN];
  for (size_t h = 0; h < width; h += LANE_COUNT)
    lanes_store(activations + h, activate(accumulator->sums + h));

  int32_t best = INT32_MIN;
  for (int i = 0; i < count; i++) {
    int32_t sum = lanes_dot(network->output_rows + candidates[i] * width, activations, vectors);
    logits[i] = (sum & ~LOGIT_TAG) | candidates[i];
    if (logits[i] > best) best = logits[i];
  }
  return best;
}

static int32_t next_best(const int32_t *logits, int count, int32_t refused) {
  int32_t best = INT32_MIN;
  for (int i = 0; i < count; i++)
    if (logits[i] < refused && logits[i] > best) best = logits[i];
  return best;
}

const Kernel kernel_scalar = {LANE_COUNT, evaluate, next_best};
