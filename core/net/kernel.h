/* Kernels evaluate a network. kernel_scalar.c says what they compute; every other gives the same
 * bits, faster.
 *
 * Two things keep the work small. Hidden sums are kept from move to move and told only which inputs
 * changed, and outputs are computed only for the candidates, which in Go are the empty points.
 */
#pragma once

#include "net/network.h"
#include "net/shared.h"

/* Vector kernels take candidates in groups: `candidates` must hold valid outputs, and `bids` have
 * room, up to the next multiple of this. */
enum { KERNEL_GROUP = 16 };

/* A bid is an output's sum with the output's number in place of its lowest bits. So the greatest
 * bid names the best output, ties go to the highest number, and a sum above zero bids at least
 * BID_POSITIVE. */
enum { BID_POSITIVE = NET_MAX_OUTPUTS, BID_OUTPUT = BID_POSITIVE - 1 };

/* The output, before its sigmoid, that made a bid. */
static inline double bid_output(const Network *network, int32_t bid) {
  return 1.0 / NETWORK_ONE / network->output_scale * (bid & ~BID_OUTPUT);
}

/* An input has moved by some amount. */
typedef struct {
  uint32_t input;
  int32_t by;
} Change;

/* One side's running state in one game. */
typedef struct {
  _Alignas(NETWORK_ALIGNMENT) int32_t sums[NET_MAX_HIDDEN]; /* in an order the kernel chooses */
  const Network *network;
  int change_count;
  Change changes[2 * NET_MAX_INPUTS]; /* inputs that moved since the last evaluation */
} Mind;

typedef struct {
  const char *name;
  int block; /* networks must be compiled to a multiple of this width */
  /* Absorbs the changes, sets bids[i] for candidates[i], and returns the greatest bid, or INT32_MIN
   * if `count` is 0. */
  int32_t (*evaluate)(Mind *mind, const uint16_t *candidates, int count, int32_t *bids);
  SharedKernel *score_shared;
} Kernel;

/* The kernels that this processor can run, fastest first; NULL after the last. */
const Kernel *kernel_available(int index);

/* Starts with every input at zero. */
void mind_reset(Mind *mind, const Network *network);

static inline void mind_change(Mind *mind, int input, int by) {
  mind->changes[mind->change_count++] = (Change){(uint32_t)input, by};
}

/* Starts fetching the weights that a change to this input will need. */
static inline void mind_prefetch(const Mind *mind, int input) {
  const int16_t *row = mind->network->input_rows + (ptrdiff_t)input * mind->network->width;
  __builtin_prefetch(row);
  __builtin_prefetch(row + mind->network->width / 2);
  __builtin_prefetch(row + mind->network->width - 1);
}

/* For vector kernels, whose one instruction multiplies and adds a pair: pads the changes to an even
 * number, marks them as absorbed, and returns their end. */
static inline const Change *mind_take_pairs(Mind *mind) {
  const Change *end = mind->changes + mind->change_count;
  mind_change(mind, 0, 0);
  mind->change_count = 0;
  return end;
}

/* The multipliers for a pair of changes, as the two halves of a word. */
static inline int32_t mind_pair_factors(const Change pair[2], int step) {
  return (int32_t)((uint16_t)(pair[0].by * step) | (uint32_t)(pair[1].by * step) << 16);
}

/* The sigmoid less 1/2, in units of 1/32768, as a cubic on each of [0, 1) .. [7, 8). Row n holds
 * the coefficients of t^n, fitted at Chebyshev nodes; row 0 includes 4 for the final rounding. */
extern const int16_t kernel_sigmoid_cubics[4][8];

/* The activation for a hidden sum, to within 0.0005. */
int16_t kernel_sigmoid(int32_t sum);

extern const Kernel kernel_scalar;

#if defined(__x86_64__)
#define KERNEL_X86 1
/* What each kernel may use, and kernel_available therefore asks of the processor. */
#define AVX2 __attribute__((target("avx2")))
#define AVX512 __attribute__((target("avx512f,avx512bw,avx512vl,avx512vnni")))
extern const Kernel kernel_avx2, kernel_avx512;
#endif
