/* The AVX-512 kernel for shared weights: a fact's row is one vector, and a point of the view two.
 */
#include "net/kernel.h"

#ifdef KERNEL_X86
#include <immintrin.h>

#define INLINE static inline __attribute__((always_inline)) AVX512

typedef __m512i Vector;

INLINE Vector add(Vector sum, const int16_t *row) {
  return _mm512_add_epi16(sum, _mm512_load_si512(row));
}

/* `told` is what the facts say to the block's neurons, once for each of four orientations. */
INLINE Vector add_block(Vector total, const SharedNetwork *network, int block, Vector told,
                        const uint8_t *codes, const int *offsets) {
  Vector low = told, high = told, zero = _mm512_setzero_si512();
#pragma GCC unroll 20
  for (int i = 0; i < SHARED_VIEW; i++) {
    const int16_t *row = network->views[block][i][codes[offsets[i]]];
    low = add(low, row);
    high = add(high, row + SHARED_LANES);
  }
  Vector outputs = _mm512_load_si512(network->shape_outputs);
  total = _mm512_dpwssd_epi32(total, _mm512_max_epi16(low, zero), outputs);
  return _mm512_dpwssd_epi32(total, _mm512_max_epi16(high, zero), outputs);
}

AVX512 void shared_score_avx512(const SharedNetwork *network, const Survey *survey,
                                int32_t *scores) {
  int offsets[SHARED_VIEW];
  shared_view_offsets(survey->stride, offsets);
  Vector common =
      add(add(_mm512_load_si512(network->bias), network->facts[FACT_PHASE][survey->phase]),
          network->facts[FACT_LEAD][survey->lead]);
  for (int i = 0; i < survey->count; i++) {
    const Candidate *candidate = &survey->candidates[i];
    const uint8_t *codes = survey->codes + candidate->cell;
    Vector sums = common;
#pragma GCC unroll 32
    for (int fact = 0; fact < MOVE_FACTS; fact++)
      sums = add(sums, network->facts[fact][candidate->facts[fact]]);
    Vector total = _mm512_madd_epi16(_mm512_max_epi16(sums, _mm512_load_si512(network->floors)),
                                     _mm512_load_si512(network->outputs));
    if (network->blocks > 0)
      total = add_block(total, network, 0, _mm512_shuffle_i32x4(sums, sums, 0x00), codes, offsets);
    if (network->blocks > 1)
      total = add_block(total, network, 1, _mm512_shuffle_i32x4(sums, sums, 0x55), codes, offsets);
    scores[i] = _mm512_reduce_add_epi32(total);
  }
}
#endif
