/* The AVX2 kernel: a block of sixteen neurons is one vector. */
#include "models/blueprint/kernel.h"

#ifdef SIMD_X86
#include <immintrin.h>

#define INLINE static inline __attribute__((always_inline)) AVX2

typedef __m256i Vector;

enum { BLOCK = 16 };

INLINE Vector load(const void *row, int block) {
  return _mm256_loadu_si256((const Vector *)row + block);
}

/* Interleaving two rows shuffles the neurons, and packing in `activate` shuffles them back. */
INLINE void add_pair(Vector sums[2], ChangePair pair, int block) {
  Vector x = load(pair.rows[0], block), y = load(pair.rows[1], block);
  Vector by = _mm256_set1_epi32(pair.factors);
  sums[0] = _mm256_add_epi32(sums[0], _mm256_madd_epi16(_mm256_unpacklo_epi16(x, y), by));
  sums[1] = _mm256_add_epi32(sums[1], _mm256_madd_epi16(_mm256_unpackhi_epi16(x, y), by));
}

INLINE Vector coefficient(int power, Vector pieces) {
  __m128i table = _mm_loadu_si128((const __m128i *)kernel_sigmoid_cubics[power]);
  return _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(table), pieces);
}

/* kernel_sigmoid, sixteen at a time. */
INLINE Vector activate(const Vector sums[2]) {
  const Vector largest = _mm256_set1_epi16(INT16_MAX);
  Vector sum = _mm256_packs_epi32(sums[0], sums[1]);
  Vector size = _mm256_min_epu16(_mm256_abs_epi16(sum), largest);
  Vector t = _mm256_and_si256(_mm256_slli_epi16(size, 3), largest);
  /* The two bytes of piece p's coefficient are numbers 2p and 2p + 1. */
  Vector pieces = _mm256_mullo_epi16(_mm256_srli_epi16(size, 12), _mm256_set1_epi16(0x0202));
  pieces = _mm256_add_epi16(pieces, _mm256_set1_epi16(0x0100));
  Vector rise = coefficient(3, pieces);
  for (int n = 2; n >= 0; n--)
    rise = _mm256_add_epi16(_mm256_mulhrs_epi16(rise, t), coefficient(n, pieces));
  rise = _mm256_sign_epi16(_mm256_srli_epi16(rise, 3), sum);
  return _mm256_add_epi16(rise, _mm256_set1_epi16(NETWORK_ONE / 2));
}

#include "models/blueprint/hidden_layer.h"

/* One output's sum, still spread over eight lanes. */
INLINE Vector partial_sums(const int16_t *rows, int output, const Vector *activations, int blocks) {
  const int16_t *row = rows + (size_t)output * (size_t)blocks * BLOCK;
  Vector sum = _mm256_madd_epi16(activations[0], load(row, 0));
  for (int b = 1; b < blocks; b++) {
    sum = _mm256_add_epi32(sum, _mm256_madd_epi16(activations[b], load(row, b)));
    /* Left alone, gcc does all the multiplications first, and runs out of registers. */
    __asm__("" : "+x"(sum));
  }
  return sum;
}

INLINE Vector two_sums(const int16_t *rows, const uint16_t *outputs, const Vector *activations,
                       int blocks) {
  Vector x = partial_sums(rows, outputs[0], activations, blocks);
  Vector y = partial_sums(rows, outputs[1], activations, blocks);
  return _mm256_add_epi32(_mm256_unpacklo_epi32(x, y), _mm256_unpackhi_epi32(x, y));
}

/* Up to four outputs' sums: lane i of the low half and lane i of the high half add up to the i-th.
 */
INLINE Vector four_sums(const int16_t *rows, const uint16_t *outputs, int count,
                        const Vector *activations, int blocks) {
  Vector first = two_sums(rows, outputs, activations, blocks), second = first;
  if (count > 2) second = two_sums(rows, outputs + 2, activations, blocks);
  return _mm256_add_epi32(_mm256_unpacklo_epi64(first, second),
                          _mm256_unpackhi_epi64(first, second));
}

INLINE int32_t greatest(Vector logits) {
  __m128i half = _mm_max_epi32(_mm256_castsi256_si128(logits), _mm256_extracti128_si256(logits, 1));
  half = _mm_max_epi32(half, _mm_shuffle_epi32(half, _MM_SHUFFLE(1, 0, 3, 2)));
  return _mm_cvtsi128_si32(_mm_max_epi32(half, _mm_shuffle_epi32(half, _MM_SHUFFLE(2, 3, 0, 1))));
}

INLINE Vector first_lanes(int count) {
  return _mm256_cmpgt_epi32(_mm256_set1_epi32(count), _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7));
}

INLINE int32_t evaluate_blocks(Accumulator *accumulator, const uint16_t *candidates, int count,
                               int32_t *logits, int blocks) {
  Vector activations[NET_MAX_HIDDEN / BLOCK];
  find_activations(accumulator, activations, blocks);

  const int16_t *rows = accumulator->network->output_rows;
  const Vector nothing = _mm256_set1_epi32(INT32_MIN);
  Vector best = nothing;
  for (int i = 0; i < count; i += 8) {
    Vector low = four_sums(rows, candidates + i, count - i, activations, blocks), high = low;
    if (count - i > 4)
      high = four_sums(rows, candidates + i + 4, count - i - 4, activations, blocks);
    Vector totals = _mm256_add_epi32(_mm256_blend_epi32(low, high, 0xf0),
                                     _mm256_permute2x128_si256(low, high, 0x21));
    Vector outputs = _mm256_cvtepu16_epi32(_mm_loadu_si128((const __m128i *)(candidates + i)));
    Vector group =
        _mm256_or_si256(_mm256_and_si256(totals, _mm256_set1_epi32(~LOGIT_TAG)), outputs);
    _mm256_storeu_si256((Vector *)(logits + i), group);
    best = _mm256_max_epi32(best, _mm256_blendv_epi8(nothing, group, first_lanes(count - i)));
  }
  return greatest(best);
}

/* With a constant number of blocks the loops unroll and the activations stay in registers. */
AVX2 static int32_t evaluate(Accumulator *accumulator, const uint16_t *candidates, int count,
                             int32_t *logits) {
  int blocks = accumulator->network->width / BLOCK;
  switch (blocks) {
  case 2: return evaluate_blocks(accumulator, candidates, count, logits, 2);
  case 3: return evaluate_blocks(accumulator, candidates, count, logits, 3);
  case 4: return evaluate_blocks(accumulator, candidates, count, logits, 4);
  case 5: return evaluate_blocks(accumulator, candidates, count, logits, 5);
  case 6: return evaluate_blocks(accumulator, candidates, count, logits, 6);
  case 7: return evaluate_blocks(accumulator, candidates, count, logits, 7);
  default: return evaluate_blocks(accumulator, candidates, count, logits, blocks);
  }
}

AVX2 static int32_t next_best(const int32_t *logits, int count, int32_t refused) {
  const Vector nothing = _mm256_set1_epi32(INT32_MIN), limit = _mm256_set1_epi32(refused);
  Vector best = nothing;
  for (int i = 0; i < count; i += 8) {
    Vector group = load(logits + i, 0);
    Vector lower = _mm256_and_si256(_mm256_cmpgt_epi32(limit, group), first_lanes(count - i));
    best = _mm256_max_epi32(best, _mm256_blendv_epi8(nothing, group, lower));
  }
  return greatest(best);
}

const Kernel kernel_avx2 = {BLOCK, evaluate, next_best};
#endif
