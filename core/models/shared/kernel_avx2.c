/* The AVX2 kernel for shared weights: a feature's row is two vectors, and a point of the window
 * four.
 */
#include "models/shared/network.h"

#ifdef SIMD_X86
#include <immintrin.h>

#define INLINE static inline __attribute__((always_inline)) AVX2

typedef __m256i Vector;

enum { FEATURE_PARTS = 2, WINDOW_PARTS = 4 };

INLINE Vector load(const int16_t *row, int part) {
  return _mm256_load_si256((const Vector *)row + part);
}

INLINE void add_row(Vector *sums, int parts, const int16_t *row) {
  for (int part = 0; part < parts; part++)
    sums[part] = _mm256_add_epi16(sums[part], load(row, part));
}

INLINE Vector add_outputs(Vector total, Vector sums, Vector floors, Vector outputs) {
  return _mm256_add_epi32(total, _mm256_madd_epi16(_mm256_max_epi16(sums, floors), outputs));
}

/* `from_features` is the features' part of the block's sums, repeated for two orientations. */
INLINE Vector add_block(Vector total, const SharedNetwork *network, int block, Vector from_features,
                        const uint8_t *codes, const int *offsets) {
  Vector sums[WINDOW_PARTS] = {from_features, from_features, from_features, from_features};
#pragma GCC unroll 20
  for (int i = 0; i < FEATURES_WINDOW; i++)
    add_row(sums, WINDOW_PARTS, network->windows[block][i][codes[offsets[i]]]);
  for (int part = 0; part < WINDOW_PARTS; part++)
    total = add_outputs(total, sums[part], _mm256_setzero_si256(), load(network->shape_outputs, 0));
  return total;
}

INLINE int32_t sum_of(Vector total) {
  __m128i half = _mm_add_epi32(_mm256_castsi256_si128(total), _mm256_extracti128_si256(total, 1));
  half = _mm_add_epi32(half, _mm_shuffle_epi32(half, 0x4e));
  return _mm_cvtsi128_si32(_mm_add_epi32(half, _mm_shuffle_epi32(half, 0xb1)));
}

AVX2 void shared_kernel_avx2(const SharedNetwork *network, const GoFeatures *extracted,
                             int32_t *logits) {
  int offsets[FEATURES_WINDOW];
  go_window_offsets(extracted->stride, offsets);
  Vector common[FEATURE_PARTS] = {load(network->bias, 0), load(network->bias, 1)};
  add_row(common, FEATURE_PARTS, network->features[FEATURE_PHASE][extracted->phase]);
  add_row(common, FEATURE_PARTS, network->features[FEATURE_LEAD][extracted->lead]);
  for (int i = 0; i < extracted->count; i++) {
    const Candidate *candidate = &extracted->candidates[i];
    const uint8_t *codes = extracted->codes + candidate->cell;
    Vector sums[FEATURE_PARTS] = {common[0], common[1]}, total = _mm256_setzero_si256();
#pragma GCC unroll 32
    for (int feature = 0; feature < MOVE_FEATURES; feature++)
      add_row(sums, FEATURE_PARTS,
              network->features[feature][extracted->values[feature][candidate->slot]]);
    for (int part = 0; part < FEATURE_PARTS; part++)
      total =
          add_outputs(total, sums[part], load(network->floors, part), load(network->outputs, part));
    if (network->blocks > 0)
      total = add_block(total, network, 0, _mm256_permute4x64_epi64(sums[0], 0x44), codes, offsets);
    if (network->blocks > 1)
      total = add_block(total, network, 1, _mm256_permute4x64_epi64(sums[0], 0xee), codes, offsets);
    logits[i] = sum_of(total);
  }
}
#endif
