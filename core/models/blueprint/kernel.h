/* Kernels evaluate a blueprint's network. kernel_scalar.c says what they compute; every other gives
 * the same bits, faster.
 *
 * Two things keep the work small. The hidden neurons' sums stay in an accumulator from move to
 * move, and are updated only for the inputs that changed. And logits are computed only for the
 * candidate moves, which in Go are the empty points.
 */
#pragma once

#include <string.h>

#include "base/simd.h"
#include "models/blueprint/network.h"

/* Vector kernels take candidates in groups: `candidates` must hold valid outputs, and `logits` have
 * room, up to the next multiple of this. */
enum { KERNEL_GROUP = 16 };

/* A logit is an output before its sigmoid. Kernels give it tagged: the output's number replaces the
 * lowest bits of its sum. So the greatest tagged logit names the best output, ties go to the
 * highest number, and a sum above zero gives at least LOGIT_POSITIVE. */
enum { LOGIT_POSITIVE = NET_MAX_OUTPUTS, LOGIT_TAG = LOGIT_POSITIVE - 1 };

static inline double logit_value(const Network *network, int32_t tagged) {
  return 1.0 / NETWORK_ONE / network->output_scale * (tagged & ~LOGIT_TAG);
}

/* An input has changed by some amount. */
typedef struct {
  uint32_t input;
  int32_t by;
} Change;

/* The hidden sums of one network, for one series of positions. */
typedef struct {
  _Alignas(MODEL_ALIGNMENT) int32_t sums[NET_MAX_HIDDEN]; /* in an order the kernel chooses */
  const Network *network;
  int change_count;
  Change changes[2 * NET_MAX_INPUTS + 4]; /* those that the sums do not yet include */
} Accumulator;

typedef struct {
  int block; /* networks must be compiled to a multiple of this width */
  /* Applies the changes, sets the tagged logits[i] for candidates[i], and returns the greatest, or
   * INT32_MIN if `count` is 0. */
  int32_t (*evaluate)(Accumulator *accumulator, const uint16_t *candidates, int count,
                      int32_t *logits);
  /* The greatest of `count` tagged logits that is less than `refused`, or INT32_MIN. */
  int32_t (*next_best)(const int32_t *logits, int count, int32_t refused);
} Kernel;

extern const Kernel kernel_scalar, kernel_avx2, kernel_avx512;

static inline const Kernel *blueprint_kernel(Simd simd) {
#ifdef SIMD_X86
  if (simd >= SIMD_AVX512) return &kernel_avx512;
  if (simd >= SIMD_AVX2) return &kernel_avx2;
#endif
  (void)simd;
  return &kernel_scalar;
}

/* Starts with every input at zero. */
static inline void accumulator_reset(Accumulator *accumulator, const Network *network) {
  accumulator->network = network;
  accumulator->change_count = 0;
  for (int i = 0; i < network->width; i++) accumulator->sums[i] = 0;
}

static inline void accumulator_change(Accumulator *accumulator, int input, int by) {
  accumulator->changes[accumulator->change_count++] = (Change){(uint32_t)input, by};
}

/* Starts fetching the weights that a change to this input will need. */
static inline void accumulator_prefetch(const Accumulator *accumulator, int input) {
  const Network *network = accumulator->network;
  const int16_t *row = network->input_rows + (ptrdiff_t)input * network->width;
  __builtin_prefetch(row);
  __builtin_prefetch(row + network->width / 2);
  __builtin_prefetch(row + network->width - 1);
}

/* Vector kernels multiply and add two changes in one instruction. */
typedef struct {
  const int16_t *rows[2];
  int32_t factors; /* as the two halves of a word */
} ChangePair;

static inline ChangePair change_pair(const Network *network, const Change pair[2], size_t width) {
  int step = network->input_step;
  return (ChangePair){
      {network->input_rows + pair[0].input * width, network->input_rows + pair[1].input * width},
      (int32_t)((uint16_t)(pair[0].by * step) | (uint32_t)(pair[1].by * step) << 16)};
}

/* A turn of Go makes four changes unless it captures, so vector kernels apply the last four on
 * their way to the activations. This pads the changes to an even number of at least four, marks
 * them as applied, and returns the first of those four. */
static inline const Change *accumulator_take_last_four(Accumulator *accumulator) {
  int count = accumulator->change_count;
  memset(accumulator->changes + count, 0, 4 * sizeof(Change));
  accumulator->change_count = 0;
  return accumulator->changes + (count > 4 ? (count - 3) & ~1 : 0);
}

/* The sigmoid less 1/2, in units of 1/32768, as a cubic on each of [0, 1) .. [7, 8). Row n holds
 * the coefficients of t^n, fitted at Chebyshev nodes; row 0 includes 4 for the final rounding. */
extern const int16_t kernel_sigmoid_cubics[4][8];

/* The activation for a hidden sum, to within 0.0005. */
int16_t kernel_sigmoid(int32_t sum);
