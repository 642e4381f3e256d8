/* The kernel for AVX-512 without bfloat16, which has 32 registers of 16 floats. */
#include "base/simd.h"

#ifdef SIMD_X86
#include <immintrin.h>

#define TARGET AVX512F
#define LANES 16
#include "models/resnet/vectors.h"

#include "models/resnet/float_operands.h"

enum { TILE_CELLS = 9, TILE_PANELS = 3, TILE_INPUTS = 8 };

INLINE Floats multiply_add(Floats sum, Floats a, Floats b) { return _mm512_fmadd_ps(a, b, sum); }

INLINE Floats lesser(Floats a, Floats b) { return _mm512_min_ps(a, b); }

INLINE Floats greater(Floats a, Floats b) { return _mm512_max_ps(a, b); }

#include "models/resnet/passes.h"

const ResnetKernel resnet_kernel_avx512 = RESNET_KERNEL;
#endif
