/* The AVX2 kernel for shared weights: a fact's row is two vectors, and a point of the view four. */
#include "net/kernel.h"

#ifdef KERNEL_X86
#include <immintrin.h>

#define INLINE static inline __attribute__((always_inline)) AVX2

typedef __m256i Vector;

enum { FACT_PARTS = 2, VIEW_PARTS = 4 };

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

/* `told` is what the facts say to the block's neurons, once for each of two orientations. */
INLINE Vector add_block(Vector total, const SharedNetwork *network, int block, Vector told,
                        const uint8_t *codes, const int *offsets) {
  Vector sums[VIEW_PARTS] = {told, told, told, told};
#pragma GCC unroll 20
  for (int i = 0; i < SHARED_VIEW; i++)
    add_row(sums, VIEW_PARTS, network->views[block][i][codes[offsets[i]]]);
  for (int part = 0; part < VIEW_PARTS; part++)
    total = add_outputs(total, sums[part], _mm256_setzero_si256(), load(network->shape_outputs, 0));
  return total;
}

INLINE int32_t sum_of(Vector total) {
  __m128i half = _mm_add_epi32(_mm256_castsi256_si128(total), _mm256_extracti128_si256(total, 1));
  half = _mm_add_epi32(half, _mm_shuffle_epi32(half, 0x4e));
  return _mm_cvtsi128_si32(_mm_add_epi32(half, _mm_shuffle_epi32(half, 0xb1)));
}

AVX2 void shared_score_avx2(const SharedNetwork *network, const Survey *survey, int32_t *scores) {
  int offsets[SHARED_VIEW];
  shared_view_offsets(survey->stride, offsets);
  Vector common[FACT_PARTS] = {load(network->bias, 0), load(network->bias, 1)};
  add_row(common, FACT_PARTS, network->facts[FACT_PHASE][survey->phase]);
  add_row(common, FACT_PARTS, network->facts[FACT_LEAD][survey->lead]);
  for (int i = 0; i < survey->count; i++) {
    const Candidate *candidate = &survey->candidates[i];
    const uint8_t *codes = survey->codes + candidate->cell;
    Vector sums[FACT_PARTS] = {common[0], common[1]}, total = _mm256_setzero_si256();
#pragma GCC unroll 32
    for (int fact = 0; fact < MOVE_FACTS; fact++)
      add_row(sums, FACT_PARTS, network->facts[fact][candidate->facts[fact]]);
    for (int part = 0; part < FACT_PARTS; part++)
      total =
          add_outputs(total, sums[part], load(network->floors, part), load(network->outputs, part));
    if (network->blocks > 0)
      total = add_block(total, network, 0, _mm256_permute4x64_epi64(sums[0], 0x44), codes, offsets);
    if (network->blocks > 1)
      total = add_block(total, network, 1, _mm256_permute4x64_epi64(sums[0], 0xee), codes, offsets);
    scores[i] = sum_of(total);
  }
}
#endif
