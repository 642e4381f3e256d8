/* Rounding to bfloat16, which is the upper half of a float. */
#pragma once

#include <stdint.h>
#include <string.h>

enum { RESNET_MAX_WEIGHT = 1024 }; /* parameters are clamped to this */

/* The least and the greatest size of an operand that is not 0. */
#define RESNET_TINY 0x1p-50F
#define RESNET_HUGE 0x1p32F

/* To the nearest, and a tie to the even one. This suits a vector of bits as well. */
#define BFLOAT_ROUND(bits) (((bits) + 0x7FFFU + ((bits) >> 16 & 1U)) & 0xFFFF0000U)

static inline uint32_t bits_of_float(float x) {
  uint32_t bits;
  memcpy(&bits, &x, sizeof bits);
  return bits;
}

static inline float float_of_bits(uint32_t bits) {
  float x;
  memcpy(&x, &bits, sizeof x);
  return x;
}

/* A parameter as the network uses it. Sizes are compared as integers, which vectorises. */
static inline float round_parameter(double parameter) {
  uint32_t bits = bits_of_float((float)parameter), size = bits & 0x7FFFFFFFU;
  uint32_t most = bits_of_float(RESNET_MAX_WEIGHT);
  bits = (bits ^ size) | (size < most ? size : most);
  return float_of_bits(size < bits_of_float(RESNET_TINY) ? 0 : BFLOAT_ROUND(bits));
}
