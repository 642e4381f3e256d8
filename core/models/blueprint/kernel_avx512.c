/* The AVX-512 kernel: kernel_avx2.c at twice the width, with VNNI's fused multiply and add. */
#include "models/blueprint/kernel.h"

#ifdef SIMD_X86
#include <immintrin.h>

#define INLINE static inline __attribute__((always_inline)) AVX512

typedef __m512i Vector;

enum { BLOCK = 32, GROUP = 16 };

INLINE Vector load(const void *row, int block) {
  return _mm512_loadu_si512((const Vector *)row + block);
}

INLINE void add_pair(Vector sums[2], ChangePair pair, int block) {
  Vector x = load(pair.rows[0], block), y = load(pair.rows[1], block);
  Vector by = _mm512_set1_epi32(pair.factors);
  sums[0] = _mm512_dpwssd_epi32(sums[0], _mm512_unpacklo_epi16(x, y), by);
  sums[1] = _mm512_dpwssd_epi32(sums[1], _mm512_unpackhi_epi16(x, y), by);
}

INLINE Vector coefficient(int power, Vector pieces) {
  __m128i table = _mm_loadu_si128((const __m128i *)kernel_sigmoid_cubics[power]);
  return _mm512_permutexvar_epi16(pieces, _mm512_zextsi128_si512(table));
}

INLINE Vector activate(const Vector sums[2]) {
  const Vector largest = _mm512_set1_epi16(INT16_MAX), half = _mm512_set1_epi16(NETWORK_ONE / 2);
  Vector sum = _mm512_packs_epi32(sums[0], sums[1]);
  Vector size = _mm512_min_epu16(_mm512_abs_epi16(sum), largest);
  Vector t = _mm512_and_si512(_mm512_slli_epi16(size, 3), largest);
  Vector pieces = _mm512_srli_epi16(size, 12), rise = coefficient(3, pieces);
  for (int n = 2; n >= 0; n--)
    rise = _mm512_add_epi16(_mm512_mulhrs_epi16(rise, t), coefficient(n, pieces));
  rise = _mm512_srli_epi16(rise, 3);
  return _mm512_mask_sub_epi16(_mm512_add_epi16(half, rise), _mm512_movepi16_mask(sum), half, rise);
}

#include "models/blueprint/hidden_layer.h"

/* One output's sum, still spread over sixteen lanes. */
INLINE Vector partial_sums(const char *row, const Vector *activations, int blocks) {
  Vector sum = _mm512_madd_epi16(activations[0], load(row, 0));
  for (int b = 1; b < blocks; b++) sum = _mm512_dpwssd_epi32(sum, activations[b], load(row, b));
  return sum;
}

/* Four outputs' sums: lanes i of the four quarters add up to the i-th. */
INLINE Vector four_sums(const char *rows, const uint16_t *outputs, const Vector *activations,
                        int blocks) {
  Vector pairs[2];
  for (size_t i = 0; i < 2; i++) {
    Vector x = partial_sums(rows + outputs[2 * i] * sizeof(Vector) * blocks, activations, blocks);
    Vector y =
        partial_sums(rows + outputs[2 * i + 1] * sizeof(Vector) * blocks, activations, blocks);
    pairs[i] = _mm512_add_epi32(_mm512_unpacklo_epi32(x, y), _mm512_unpackhi_epi32(x, y));
  }
  return _mm512_add_epi32(_mm512_unpacklo_epi64(pairs[0], pairs[1]),
                          _mm512_unpackhi_epi64(pairs[0], pairs[1]));
}

/* Adds neighbouring quarters: x's go to the low half, and y's to the high. */
INLINE Vector fold(Vector x, Vector y) {
  return _mm512_add_epi32(_mm512_shuffle_i32x4(x, y, _MM_SHUFFLE(2, 0, 2, 0)),
                          _mm512_shuffle_i32x4(x, y, _MM_SHUFFLE(3, 1, 3, 1)));
}

INLINE Vector eight_sums(const char *rows, const uint16_t *outputs, const Vector *activations,
                         int blocks) {
  return fold(four_sums(rows, outputs, activations, blocks),
              four_sums(rows, outputs + 4, activations, blocks));
}

INLINE __mmask16 first_lanes(int count) {
  return (__mmask16)(count < GROUP ? (1U << count) - 1 : UINT16_MAX);
}

INLINE int32_t evaluate_blocks(Accumulator *accumulator, const uint16_t *candidates, int count,
                               int32_t *logits, int blocks) {
  Vector activations[NET_MAX_HIDDEN / BLOCK];
  find_activations(accumulator, activations, blocks);

  const char *rows = (const char *)accumulator->network->output_rows;
  Vector best = _mm512_set1_epi32(INT32_MIN);
  for (int i = 0; i < count; i += GROUP) {
    Vector low = eight_sums(rows, candidates + i, activations, blocks), high = low;
    if (count - i > 8) high = eight_sums(rows, candidates + i + 8, activations, blocks);
    Vector outputs = _mm512_cvtepu16_epi32(_mm256_loadu_si256((const __m256i *)(candidates + i)));
    Vector group =
        _mm512_or_si512(_mm512_and_si512(fold(low, high), _mm512_set1_epi32(~LOGIT_TAG)), outputs);
    _mm512_storeu_si512(logits + i, group);
    best = _mm512_mask_max_epi32(best, first_lanes(count - i), best, group);
  }
  return _mm512_reduce_max_epi32(best);
}

AVX512 static int32_t evaluate(Accumulator *accumulator, const uint16_t *candidates, int count,
                               int32_t *logits) {
  int blocks = accumulator->network->width / BLOCK;
  switch (blocks) {
  case 1: return evaluate_blocks(accumulator, candidates, count, logits, 1);
  case 2: return evaluate_blocks(accumulator, candidates, count, logits, 2);
  case 3: return evaluate_blocks(accumulator, candidates, count, logits, 3);
  case 4: return evaluate_blocks(accumulator, candidates, count, logits, 4);
  default: return evaluate_blocks(accumulator, candidates, count, logits, blocks);
  }
}

AVX512 static int32_t next_best(const int32_t *logits, int count, int32_t refused) {
  Vector best = _mm512_set1_epi32(INT32_MIN), limit = _mm512_set1_epi32(refused);
  for (int i = 0; i < count; i += GROUP) {
    Vector group = load(logits + i, 0);
    __mmask16 lower = _mm512_cmpgt_epi32_mask(limit, group) & first_lanes(count - i);
    best = _mm512_mask_max_epi32(best, lower, best, group);
  }
  return _mm512_reduce_max_epi32(best);
}

const Kernel kernel_avx512 = {BLOCK, evaluate, next_best};
#endif
