/* Random streams: SplitMix64 (Steele, Lea and Flood 2014).
 *
 * A stream is a plain value of one word, so it is cheap to give every game and operator its own.
 * When each stream is branched from (seed, generation, purpose, index), no result depends on the
 * order in which the work is done. Threads must not draw from the same stream. */
#pragma once

#include <stdint.h>

typedef struct {
  uint64_t state;
} Rng;

#define RNG_STEP UINT64_C(0x9e3779b97f4a7c15)

/* A bijection in which every input bit affects every output bit. */
static inline uint64_t rng_scramble(uint64_t bits) {
  bits = (bits ^ (bits >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
  bits = (bits ^ (bits >> 27)) * UINT64_C(0x94d049bb133111eb);
  return bits ^ (bits >> 31);
}

static inline uint64_t rng_next(Rng *rng) { return rng_scramble(rng->state += RNG_STEP); }

/* Derives a stream from a parent and a key. Different keys give unrelated streams, and the parent
 * does not advance. */
static inline Rng rng_branch(Rng parent, uint64_t key) {
  return (Rng){rng_scramble(rng_scramble(parent.state ^ ~RNG_STEP) + key * RNG_STEP)};
}

static inline Rng rng_seeded(uint64_t seed) { return rng_branch((Rng){0}, seed); }

/* Uniform on [0, 1). */
static inline double rng_float(Rng *rng) { return (double)(rng_next(rng) >> 11) * 0x1p-53; }

/* Uniform on 0 .. count - 1, to within one part in 2^32, without a division. */
static inline int rng_below(Rng *rng, int count) {
  uint64_t bits = rng_next(rng), scale = (uint64_t)count;
  return (int)(((bits >> 32) * scale + (((bits & UINT32_MAX) * scale) >> 32)) >> 32);
}

/* Uniform on 0 .. last, exactly. */
uint64_t rng_up_to(Rng *rng, uint64_t last);

/* Normal, with mean 0 and standard deviation 1. */
double rng_normal(Rng *rng);

/* Many of those, at half the cost. They are not the numbers that rng_normal would give. */
void rng_normals(Rng *rng, double *values, int count);
