/* Kernels evaluate a network. kernel_scalar.c says what they compute; every other gives the same
 * bits, faster.
 *
 * Two things keep the work small. Hidden sums are kept from move to move and told only which inputs
 * changed, and outputs are computed only for the candidates, which in Go are the empty points.
 */
#pragma once

#include "net/network.h"

/* Vector kernels take candidates in groups: `candidates` must hold valid outputs, and `bids` have
 * room, up to the next multiple of this. */
enum { KERNEL_GROUP = 16 };

/* A bid is an output's sum with the output's number in place of its lowest bits. So the greatest
 * bid names the best output, ties go to the highest number, and a sum above zero bids at least
 * BID_POSITIVE. */
enum { BID_POSITIVE = NET_MAX_OUTPUTS, BID_OUTPUT = BID_POSITIVE - 1 };

/* One side's running state in one game. */
typedef struct {
  _Alignas(NETWORK_ALIGNMENT) int32_t sums[NET_MAX_HIDDEN]; /* in an order the kernel chooses */
  const Network *network;
  int change_count;
  struct {
    int16_t input, by;
  } changes[2 * NET_MAX_INPUTS]; /* inputs that moved since the last evaluation */
} Mind;

typedef struct {
  const char *name;
  /* Absorbs the changes, sets bids[i] for candidates[i], and returns the greatest bid, or INT32_MIN
   * if `count` is 0. */
  int32_t (*evaluate)(Mind *mind, const uint16_t *candidates, int count, int32_t *bids);
} Kernel;

/* The kernels that this processor can run, fastest first; NULL after the last. */
const Kernel *kernel_available(int index);

/* Starts with every input at zero. */
void mind_reset(Mind *mind, const Network *network);

static inline void mind_change(Mind *mind, int input, int by) {
  mind->changes[mind->change_count].input = (int16_t)input;
  mind->changes[mind->change_count++].by = (int16_t)by;
}

/* The sigmoid less 1/2, in units of 1/32768, as a cubic on each of [0, 1) .. [7, 8). Row n holds
 * the coefficients of t^n, fitted at Chebyshev nodes; row 0 includes 4 for the final rounding. */
extern const int16_t kernel_sigmoid_cubics[4][8];

/* The activation for a hidden sum, to within 0.0005. */
int16_t kernel_sigmoid(int32_t sum);

extern const Kernel kernel_scalar;

#if defined(__x86_64__)
#define KERNEL_X86 1
extern const Kernel kernel_avx2;
#endif
