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

#include "models/resnet/passes.h"

const ResnetKernel resnet_kernel_scalar = RESNET_KERNEL;
