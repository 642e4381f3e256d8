/* The instruction sets that kernels are written for. Every kernel of a model gives the same bits,
 * so the choice affects only speed. */
#pragma once

#include <stdbool.h>

/* Oldest first. Each includes those before it, so a model that has no kernel for one uses the
 * nearest below. */
typedef enum {
  SIMD_SCALAR,
  SIMD_AVX2,        /* with fused multiply-adds */
  SIMD_AVX512F,     /* as on Skylake: wide floats, but no dot products */
  SIMD_AVX512,      /* with dot products of integers (VNNI) */
  SIMD_AVX512_BF16, /* with dot products of bfloat16s */
  SIMD_COUNT
} Simd;

const char *simd_name(Simd simd);

/* Whether this processor can run it. SIMD_SCALAR runs anywhere. */
bool simd_supported(Simd simd);

Simd simd_fastest(void);

/* For code that several kernels share: it is compiled anew, with each caller's instructions. */
#define ALWAYS_INLINE static inline __attribute__((always_inline))

#if defined(__x86_64__)
#define SIMD_X86 1
/* What a kernel's functions may use, and so what simd_supported asks of the processor. */
#define AVX2 __attribute__((target("avx2,fma")))
#define AVX512F __attribute__((target("avx512f,avx512bw,avx512vl")))
#define AVX512 __attribute__((target("avx512f,avx512bw,avx512vl,avx512vnni")))
#define AVX512_BF16 __attribute__((target("avx512f,avx512bw,avx512vl,avx512bf16")))
#endif
