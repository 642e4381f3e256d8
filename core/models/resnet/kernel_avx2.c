/* The kernel for AVX2, which has 16 registers of 8 floats. */
#include "base/simd.h"

#ifdef SIMD_X86
#include <immintrin.h>

#define TARGET AVX2
#define LANES 8
#include "models/resnet/vectors.h"

#include "models/resnet/float_operands.h"

enum { TILE_CELLS = 6, TILE_PANELS = 1, TILE_INPUTS = 4 };

INLINE Floats multiply_add(Floats sum, Floats a, Floats b) { return _mm256_fmadd_ps(a, b, sum); }

INLINE Floats lesser(Floats a, Floats b) { return _mm256_min_ps(a, b); }

INLINE Floats greater(Floats a, Floats b) { return _mm256_max_ps(a, b); }

#include "models/resnet/passes.h"

const ResnetKernel resnet_kernel_avx2 = RESNET_KERNEL;
#endif
