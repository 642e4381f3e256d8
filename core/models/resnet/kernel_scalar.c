/* The portable kernel. Compilers map its vectors of four to whatever the processor has. */
#define TARGET
#define LANES 4
#include "models/resnet/vectors.h"

#include "models/resnet/float_operands.h"

enum { TILE_CELLS = 2, TILE_PANELS = 1, TILE_INPUTS = 2 };

INLINE Floats multiply_add(Floats sum, Floats a, Floats b) { return sum + a * b; }

INLINE Floats lesser(Floats a, Floats b) {
  return (Floats)((Words)WHERE(a < b, a) | (Words)WHERE(~(a < b), b));
}

INLINE Floats greater(Floats a, Floats b) {
  return (Floats)((Words)WHERE(a > b, a) | (Words)WHERE(~(a > b), b));
}

/* Floats hold the 8-bit pass's sums exactly, and every processor multiplies them quickly. */
INLINE void store_whole(Word *map, ptrdiff_t index, Integers x) {
  store(map + index, __builtin_convertvector(x, Floats));
}

INLINE Floats load_sums(const float *from) { return load(from); }

#include "models/resnet/int8_pass.h"
#include "models/resnet/passes.h"

const ResnetKernel resnet_kernel_scalar = RESNET_KERNEL, resnet_int8_scalar = RESNET_INT8_KERNEL;
