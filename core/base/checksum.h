/* The 64-bit FNV-1a hash. It detects accidental damage, and is no defence against forgery. */
#pragma once

#include <stddef.h>
#include <stdint.h>

static inline uint64_t checksum_add(uint64_t sum, uint8_t byte) {
  return (sum ^ byte) * UINT64_C(0x100000001b3);
}

static inline uint64_t checksum(const void *bytes, size_t length) {
  uint64_t sum = UINT64_C(0xcbf29ce484222325);
  for (size_t i = 0; i < length; i++) sum = checksum_add(sum, ((const uint8_t *)bytes)[i]);
  return sum;
}
