/* The AVX2 kernel for tables. It can look up only among 16 bytes, so a table is split into its low
 * and its high bytes, and a wide one into halves too. */
#include "models/blueprint/local/tables.h"

#ifdef SIMD_X86
#include <immintrin.h>

#define INLINE static inline __attribute__((always_inline)) AVX2

typedef struct {
  __m256i low[2], high[2];
} Table;

/* In the order that unpacking gives. */
typedef struct {
  __m256i first, second;
} Sums;

INLINE Table load_table(const int16_t *terms, bool wide) {
  const __m256i split = _mm256_broadcastsi128_si256(
      _mm_setr_epi8(0, 2, 4, 6, 8, 10, 12, 14, 1, 3, 5, 7, 9, 11, 13, 15));
  Table table = {0};
  for (int half = 0; half <= wide; half++) {
    __m256i bytes = _mm256_shuffle_epi8(_mm256_load_si256((const __m256i *)terms + half), split);
    table.low[half] = _mm256_permute4x64_epi64(bytes, 0x88);
    table.high[half] = _mm256_permute4x64_epi64(bytes, 0xdd);
  }
  return table;
}

/* An index whose top bit is set gives 0. */
INLINE __m256i pick(const __m256i halves[2], __m256i values, bool wide) {
  if (!wide) return _mm256_shuffle_epi8(halves[0], values);
  return _mm256_or_si256(
      _mm256_shuffle_epi8(halves[0], _mm256_add_epi8(values, _mm256_set1_epi8(0x70))),
      _mm256_shuffle_epi8(halves[1], _mm256_sub_epi8(values, _mm256_set1_epi8(16))));
}

INLINE void add_terms(Sums *sums, const Table *table, __m256i values, bool wide) {
  __m256i low = pick(table->low, values, wide), high = pick(table->high, values, wide);
  sums->first = _mm256_add_epi16(sums->first, _mm256_unpacklo_epi8(low, high));
  sums->second = _mm256_add_epi16(sums->second, _mm256_unpackhi_epi8(low, high));
}

INLINE void store_sums(int16_t *to, Sums sums) {
  _mm256_storeu_si256((__m256i *)to, _mm256_permute2x128_si256(sums.first, sums.second, 0x20));
  _mm256_storeu_si256((__m256i *)to + 1, _mm256_permute2x128_si256(sums.first, sums.second, 0x31));
}

#include "models/blueprint/local/vector_kernel.h"

AVX2 void look_up_avx2(Lookups *job) { look_up(job); }
#endif
