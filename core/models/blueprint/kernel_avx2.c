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
INLINE void apply_changes(Accumulator *accumulator, Vector *sums, int blocks) {
  const Network *network = accumulator->network;
  size_t width = (size_t)blocks * BLOCK;
  for (int v = 0; v < 2 * blocks; v++) sums[v] = load(accumulator->sums, v);
  for (const Change *c = accumulator->changes, *end = accumulator_take_pairs(accumulator); c < end;
       c += 2) {
    const int16_t *first = network->input_rows + c[0].input * width;
    const int16_t *second = network->input_rows + c[1].input * width;
    Vector by = _mm256_set1_epi32(change_pair_factors(c, network->input_step));
    for (int b = 0; b < blocks; b++) {
      Vector x = load(first, b), y = load(second, b), *pair = sums + (size_t)b * 2;
      pair[0] = _mm256_add_epi32(pair[0], _mm256_madd_epi16(_mm256_unpacklo_epi16(x, y), by));
      pair[1] = _mm256_add_epi32(pair[1], _mm256_madd_epi16(_mm256_unpackhi_epi16(x, y), by));
    }
  }
  for (int v = 0; v < 2 * blocks; v++) _mm256_store_si256((Vector *)accumulator->sums + v, sums[v]);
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

/* One output's sum, still spread over eight lanes. */
INLINE Vector partial_sums(const int16_t *rows, int output, const Vector *activations, int blocks) {
  const int16_t *row = rows + (size_t)output * (size_t)blocks * BLOCK;
  Vector sum = _mm256_madd_epi16(activations[0], load(row, 0));
  for (int b = 1; b < blocks; b++)
    sum = _mm256_add_epi32(sum, _mm256_madd_epi16(activations[b], load(row, b)));
  return sum;
}

/* Four outputs' sums: lane i of the low half and lane i of the high half add up to the i-th. */
INLINE Vector four_sums(const int16_t *rows, const uint16_t *outputs, const Vector *activations,
                        int blocks) {
  Vector pairs[2];
  for (size_t i = 0; i < 2; i++) {
    Vector x = partial_sums(rows, outputs[2 * i], activations, blocks);
    Vector y = partial_sums(rows, outputs[2 * i + 1], activations, blocks);
    pairs[i] = _mm256_add_epi32(_mm256_unpacklo_epi32(x, y), _mm256_unpackhi_epi32(x, y));
  }
  return _mm256_add_epi32(_mm256_unpacklo_epi64(pairs[0], pairs[1]),
                          _mm256_unpackhi_epi64(pairs[0], pairs[1]));
}

INLINE int32_t greatest(Vector logits) {
  __m128i half = _mm_max_epi32(_mm256_castsi256_si128(logits), _mm256_extracti128_si256(logits, 1));
  half = _mm_max_epi32(half, _mm_shuffle_epi32(half, _MM_SHUFFLE(1, 0, 3, 2)));
  return _mm_cvtsi128_si32(_mm_max_epi32(half, _mm_shuffle_epi32(half, _MM_SHUFFLE(2, 3, 0, 1))));
}

INLINE int32_t evaluate_blocks(Accumulator *accumulator, const uint16_t *candidates, int count,
                               int32_t *logits, int blocks) {
  Vector sums[NET_MAX_HIDDEN / BLOCK * 2], activations[NET_MAX_HIDDEN / BLOCK];
  apply_changes(accumulator, sums, blocks);
  for (int b = 0; b < blocks; b++) activations[b] = activate(sums + (size_t)b * 2);

  const int16_t *rows = accumulator->network->output_rows;
  const Vector lanes = _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7);
  const Vector nothing = _mm256_set1_epi32(INT32_MIN);
  Vector best = nothing;
  for (int i = 0; i < count; i += 8) {
    Vector low = four_sums(rows, candidates + i, activations, blocks), high = low;
    if (count - i > 4) high = four_sums(rows, candidates + i + 4, activations, blocks);
    Vector totals = _mm256_add_epi32(_mm256_blend_epi32(low, high, 0xf0),
                                     _mm256_permute2x128_si256(low, high, 0x21));
    Vector outputs = _mm256_cvtepu16_epi32(_mm_loadu_si128((const __m128i *)(candidates + i)));
    Vector group =
        _mm256_or_si256(_mm256_and_si256(totals, _mm256_set1_epi32(~LOGIT_TAG)), outputs);
    Vector wanted = _mm256_cmpgt_epi32(_mm256_set1_epi32(count - i), lanes);
    _mm256_storeu_si256((Vector *)(logits + i), group);
    best = _mm256_max_epi32(best, _mm256_blendv_epi8(nothing, group, wanted));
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

const Kernel kernel_avx2 = {BLOCK, evaluate};
#endif
