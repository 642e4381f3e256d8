/* The kernel for AVX-512 with bfloat16, in which one instruction adds two products to each lane. */
#include "base/simd.h"

#ifdef SIMD_X86
#include <immintrin.h>

#define TARGET AVX512_BF16
#define LANES 16
#include "models/resnet/vectors.h"

enum { OPERANDS = 2, TILE_CELLS = 9, TILE_PANELS = 3, TILE_INPUTS = 8 };

INLINE Floats multiply_add(Floats sum, Floats a, Floats b) {
  return _mm512_dpbf16_ps(sum, (__m512bh)b, (__m512bh)a);
}

INLINE Floats lesser(Floats a, Floats b) { return _mm512_min_ps(a, b); }

INLINE Floats greater(Floats a, Floats b) { return _mm512_max_ps(a, b); }

INLINE void store_operands(Word *map, ptrdiff_t index, Floats x, Floats size) {
  __mmask16 kept = _mm512_cmp_ps_mask(size, splat(RESNET_TINY), _CMP_GE_OQ);
  _mm256_storeu_si256((__m256i *)(map + (index >> 1)), (__m256i)_mm512_maskz_cvtneps_pbh(kept, x));
}

INLINE Floats load_operands(const Word *map, ptrdiff_t index) {
  __m256i halves = _mm256_loadu_si256((const __m256i *)(map + (index >> 1)));
  return (Floats)((Words)_mm512_cvtepu16_epi32(halves) << 16);
}

#include "models/resnet/passes.h"

const ResnetKernel resnet_kernel_bf16 = RESNET_KERNEL;
#endif
