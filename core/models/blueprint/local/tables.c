#include "models/blueprint/local/tables.h"

#include <stddef.h>

#ifdef SIMD_X86
#include <immintrin.h>

AVX512F static void look_up_avx512(int16_t *sums, int count, const uint8_t *const *columns,
                                   const int16_t *const *tables, int table_count) {
  for (int i = 0; i < count; i += FEATURES_BLOCK) {
    __m512i sum = _mm512_setzero_si512();
    for (int t = 0; t < table_count; t++) {
      __m512i table = _mm512_broadcast_i64x4(_mm256_load_si256((const __m256i *)tables[t]));
      __m512i values = _mm512_cvtepu8_epi16(_mm256_loadu_si256((const __m256i *)(columns[t] + i)));
      sum = _mm512_add_epi16(sum, _mm512_permutexvar_epi16(values, table));
    }
    _mm512_storeu_si512(sums + i, sum);
  }
}

/* AVX2 can look up only bytes, so each table is split into its low and its high ones. */
AVX2 static void look_up_avx2(int16_t *sums, int count, const uint8_t *const *columns,
                              const int16_t *const *tables, int table_count) {
  const __m256i split = _mm256_broadcastsi128_si256(
      _mm_setr_epi8(0, 2, 4, 6, 8, 10, 12, 14, 1, 3, 5, 7, 9, 11, 13, 15));
  __m256i lows[MOVE_FEATURES], highs[MOVE_FEATURES];
  for (int t = 0; t < table_count; t++) {
    __m256i bytes = _mm256_shuffle_epi8(_mm256_load_si256((const __m256i *)tables[t]), split);
    lows[t] = _mm256_permute4x64_epi64(bytes, 0x88);
    highs[t] = _mm256_permute4x64_epi64(bytes, 0xdd);
  }
  for (int i = 0; i < count; i += FEATURES_BLOCK) {
    __m256i first = _mm256_setzero_si256(), second = first;
    for (int t = 0; t < table_count; t++) {
      __m256i values = _mm256_loadu_si256((const __m256i *)(columns[t] + i));
      __m256i low = _mm256_shuffle_epi8(lows[t], values), high = _mm256_shuffle_epi8(highs[t], values);
      first = _mm256_add_epi16(first, _mm256_unpacklo_epi8(low, high));
      second = _mm256_add_epi16(second, _mm256_unpackhi_epi8(low, high));
    }
    _mm256_storeu_si256((__m256i *)(sums + i), _mm256_permute2x128_si256(first, second, 0x20));
    _mm256_storeu_si256((__m256i *)(sums + i) + 1, _mm256_permute2x128_si256(first, second, 0x31));
  }
}
#endif

/* Sets sums[i] to the total of tables[t][columns[t][i]], for each i below `count` and up to the
 * next multiple of FEATURES_BLOCK. */
typedef void LookUp(int16_t *sums, int count, const uint8_t *const *columns,
                    const int16_t *const *tables, int table_count);

/* Vectors look up every point of the board sooner than the portable kernel does the candidates. */
static void sum_by_vectors(const Tables *own, const GoFeatures *found, LookUp *look_up,
                           const int *offsets, int32_t common, int32_t *sums) {
  const uint8_t *columns[MOVE_FEATURES];
  const int16_t *tables[MOVE_FEATURES];
  int16_t by_slot[FEATURES_SLOTS], by_cell[FEATURES_CELLS];
  for (int t = 0; t < MOVE_FEATURES; t++) {
    columns[t] = found->values[t];
    tables[t] = own->features[t];
  }
  look_up(by_slot, found->slots, columns, tables, MOVE_FEATURES);
  int first = FEATURES_REACH * (found->stride + 1);
  for (int t = 0; t < FEATURES_WINDOW; t++) {
    columns[t] = found->codes + first + offsets[t];
    tables[t] = own->rings[ring_of(t)];
  }
  look_up(by_cell + first, (found->size - 1) * found->stride + found->size, columns, tables,
          FEATURES_WINDOW);
  for (int i = 0; i < found->count; i++)
    sums[i] = common + by_slot[found->candidates[i].slot] + by_cell[found->candidates[i].cell];
}

static LookUp *look_up_for(Simd simd) {
#ifdef SIMD_X86
  if (simd >= SIMD_AVX512F) return look_up_avx512;
  if (simd >= SIMD_AVX2) return look_up_avx2;
#endif
  (void)simd;
  return NULL;
}

void tables_sum(const Tables *tables, const GoFeatures *found, Simd simd, int32_t *sums) {
  int offsets[FEATURES_WINDOW];
  go_window_offsets(found->stride, offsets);
  int32_t common = tables->bias + tables->features[FEATURE_PHASE][found->phase] +
                   tables->features[FEATURE_LEAD][found->lead];
  if (look_up_for(simd)) {
    sum_by_vectors(tables, found, look_up_for(simd), offsets, common, sums);
    return;
  }
  for (int i = 0; i < found->count; i++) {
    const Candidate *candidate = &found->candidates[i];
    int32_t sum = common;
#pragma GCC unroll 32
    for (int t = 0; t < MOVE_FEATURES; t++)
      sum += tables->features[t][found->values[t][candidate->slot]];
#pragma GCC unroll 20
    for (int t = 0; t < FEATURES_WINDOW; t++)
      sum += tables->rings[ring_of(t)][found->codes[candidate->cell + offsets[t]]];
    sums[i] = sum;
  }
}
