/* The AVX-512 kernel for tables: one instruction looks up a block of points. */
#include "models/blueprint/local/tables.h"

#ifdef SIMD_X86
#include <immintrin.h>

#define INLINE static inline __attribute__((always_inline)) AVX512F

typedef const int16_t *Table;
typedef __m512i Sums;

INLINE Table load_table(const int16_t *terms, bool wide) {
  (void)wide;
  return terms;
}

INLINE void add_terms(Sums *sums, const Table *table, __m256i values, bool wide) {
  (void)wide;
  Sums terms = _mm512_permutexvar_epi16(_mm512_cvtepu8_epi16(values), _mm512_load_si512(*table));
  *sums = _mm512_add_epi16(*sums, terms);
}

INLINE void store_sums(int16_t *to, Sums sums) { _mm512_storeu_si512(to, sums); }

#include "models/blueprint/local/vector_kernel.h"

AVX512F void look_up_avx512(Lookups *job) { look_up(job); }
#endif
