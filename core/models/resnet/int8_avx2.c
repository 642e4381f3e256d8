/* The 8-bit kernel for AVX2. Its sums are integers, in the bits of Floats. */
#include "base/simd.h"

#ifdef SIMD_X86
#include <immintrin.h>

#define TARGET AVX2
#define LANES 8
#include "models/resnet/vectors.h"

enum { OPERANDS = 4, TILE_CELLS = 5, TILE_PANELS = 1 };

INLINE Floats multiply_add(Floats sum, Floats a, Floats b) {
  __m256i pairs = _mm256_maddubs_epi16((__m256i)a, (__m256i)b);
  return (Floats)_mm256_add_epi32((__m256i)sum, _mm256_madd_epi16(pairs, _mm256_set1_epi16(1)));
}

INLINE Floats lesser(Floats a, Floats b) { return _mm256_min_ps(a, b); }

INLINE Floats greater(Floats a, Floats b) { return _mm256_max_ps(a, b); }

INLINE void store_whole(Word *map, ptrdiff_t index, Integers x) {
  __m128i halves =
      _mm_packs_epi32(_mm256_castsi256_si128((__m256i)x), _mm256_extracti128_si256((__m256i)x, 1));
  _mm_storeu_si64((char *)map + index, _mm_packus_epi16(halves, halves));
}

INLINE Floats load_sums(const float *from) { return _mm256_cvtepi32_ps((__m256i)load(from)); }

#include "models/resnet/int8_pass.h"

const ResnetKernel resnet_int8_avx2 = RESNET_INT8_KERNEL;
#endif
