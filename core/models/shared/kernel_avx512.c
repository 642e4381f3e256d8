/* The AVX-512 kernel for shared weights: a feature's row is one vector, and a point of the window
 * two.
 */
#include "models/shared/network.h"

#ifdef SIMD_X86
#include <immintrin.h>

#define INLINE static inline __attribute__((always_inline)) AVX512

typedef __m512i Vector;

INLINE Vector add(Vector sum, const int16_t *row) {
  return _mm512_add_epi16(sum, _mm512_load_si512(row));
}

/* `from_features` is the features' part of the block's sums, repeated for four orientations. */
INLINE Vector add_block(Vector total, const SharedNetwork *network, int block, Vector from_features,
                        const uint8_t *codes, const int *offsets) {
  Vector low = from_features, high = from_features, zero = _mm512_setzero_si512();
#pragma GCC unroll 20
  for (int i = 0; i < FEATURES_WINDOW; i++) {
    const int16_t *row = network->windows[block][i][codes[offsets[i]]];
    low = add(low, row);
    high = add(high, row + SHARED_LANES);
  }
  Vector outputs = _mm512_load_si512(network->shape_outputs);
  total = _mm512_dpwssd_epi32(total, _mm512_max_epi16(low, zero), outputs);
  return _mm512_dpwssd_epi32(total, _mm512_max_epi16(high, zero), outputs);
}

AVX512 void shared_kernel_avx512(const SharedNetwork *network, const GoFeatures *extracted,
                                 int32_t *logits) {
  int offsets[FEATURES_WINDOW];
  go_window_offsets(extracted->stride, offsets);
  Vector common =
      add(add(_mm512_load_si512(network->bias), network->features[FEATURE_PHASE][extracted->phase]),
          network->features[FEATURE_LEAD][extracted->lead]);
  for (int i = 0; i < extracted->count; i++) {
    const Candidate *candidate = &extracted->candidates[i];
    const uint8_t *codes = extracted->codes + candidate->cell;
    Vector sums = common;
#pragma GCC unroll 32
    for (int feature = 0; feature < MOVE_FEATURES; feature++)
      sums = add(sums, network->features[feature][extracted->values[feature][candidate->slot]]);
    Vector total = _mm512_madd_epi16(_mm512_max_epi16(sums, _mm512_load_si512(network->floors)),
                                     _mm512_load_si512(network->outputs));
    if (network->blocks > 0)
      total = add_block(total, network, 0, _mm512_shuffle_i32x4(sums, sums, 0x00), codes, offsets);
    if (network->blocks > 1)
      total = add_block(total, network, 1, _mm512_shuffle_i32x4(sums, sums, 0x55), codes, offsets);
    logits[i] = _mm512_reduce_add_epi32(total);
  }
}
#endif
