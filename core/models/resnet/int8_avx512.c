/* The 8-bit kernel for AVX-512 with VNNI, in which one instruction adds four products to each lane.
 * Its sums are integers, in the bits of Floats. */
#include "base/simd.h"

#ifdef SIMD_X86
#include <immintrin.h>

#define TARGET AVX512
#define LANES 16
#include "models/resnet/vectors.h"

enum { OPERANDS = 4, TILE_CELLS = 9, TILE_PANELS = 3 };

INLINE Floats multiply_add(Floats sum, Floats a, Floats b) {
  return (Floats)_mm512_dpbusd_epi32((__m512i)sum, (__m512i)a, (__m512i)b);
}

INLINE Floats lesser(Floats a, Floats b) { return _mm512_min_ps(a, b); }

INLINE Floats greater(Floats a, Floats b) { return _mm512_max_ps(a, b); }

INLINE void store_whole(Word *map, ptrdiff_t index, Integers x) {
  _mm_storeu_si128((__m128i *)((char *)map + index), _mm512_cvtepi32_epi8((__m512i)x));
}

INLINE Floats load_sums(const float *from) { return _mm512_cvtepi32_ps((__m512i)load(from)); }

#include "models/resnet/int8_pass.h"

const ResnetKernel resnet_int8_avx512 = RESNET_INT8_KERNEL;
#endif
