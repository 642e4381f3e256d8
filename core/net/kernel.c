#include "net/kernel.h"

#include <string.h>

const Kernel *kernel_available(int index) {
#ifdef KERNEL_X86
  bool avx512 = __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl") &&
                __builtin_cpu_supports("avx512vnni");
  if (avx512 && index-- == 0) return &kernel_avx512;
  if (__builtin_cpu_supports("avx2") && index-- == 0) return &kernel_avx2;
#endif
  return index == 0 ? &kernel_scalar : NULL;
}

void mind_reset(Mind *mind, const Network *network) {
  mind->network = network;
  mind->change_count = 0;
  memset(mind->sums, 0, (size_t)network->width * sizeof *mind->sums);
}
