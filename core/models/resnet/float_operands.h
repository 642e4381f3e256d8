/* Operands for the kernels that have no bfloat16 instructions: each is kept in a float. */
#pragma once

enum { OPERANDS = 1 };

INLINE void store_operands(Word *map, ptrdiff_t index, Floats x, Floats size) {
  store(map + index, WHERE(size >= RESNET_TINY, BFLOAT_ROUND((Words)x)));
}

INLINE Floats load_operands(const Word *map, ptrdiff_t index) { return load(map + index); }
