#include "base/simd.h"

const char *simd_name(Simd simd) {
  static const char *const names[SIMD_COUNT] = {"scalar", "avx2", "avx512f", "avx512",
                                                "avx512bf16"};
  return names[simd];
}

static Simd newest_supported(void) {
#ifdef SIMD_X86
  if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma")) return SIMD_SCALAR;
  if (!__builtin_cpu_supports("avx512bw") || !__builtin_cpu_supports("avx512vl")) return SIMD_AVX2;
  if (!__builtin_cpu_supports("avx512vnni")) return SIMD_AVX512F;
  if (!__builtin_cpu_supports("avx512bf16")) return SIMD_AVX512;
  return SIMD_AVX512_BF16;
#else
  return SIMD_SCALAR;
#endif
}

bool simd_supported(Simd simd) { return simd <= newest_supported(); }

Simd simd_fastest(void) {
  Simd simd = newest_supported();
#ifdef SIMD_X86
  /* Intel's dot product of bfloat16s is slower than the two multiply-adds that it replaces. */
  if (simd == SIMD_AVX512_BF16 && __builtin_cpu_is("intel")) return SIMD_AVX512;
#endif
  return simd;
}
