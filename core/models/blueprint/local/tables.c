#include "models/blueprint/local/tables.h"

/* The portable kernel. It is the plainest, so it also says what the others compute. */
static void look_up_scalar(Lookups *job) {
  const int16_t(*terms)[TABLE_SIZE] = job->tables->terms;
  const GoFeatures *found = job->found;
  for (const Candidate *move = found->candidates; move < found->candidates + found->count; move++) {
    int features = 0, window = 0, digits[FEATURES_WINDOW];
#pragma GCC unroll 32
    for (int t = 0; t < MOVE_FEATURES; t++) features += terms[t][found->values[t][move->slot]];
#pragma GCC unroll 20
    for (int i = 0; i < FEATURES_WINDOW; i++) {
      window += terms[RING_TABLES + ring_of(i)][found->codes[move->cell + job->offsets[i]]];
      digits[i] = job->digits[move->cell + job->offsets[i]];
    }
#pragma GCC unroll 24
    for (int i = 0; i < SHAPE_PLACES; i++) {
      const uint8_t *at = SHAPE_AT[i].points;
      window += terms[SHAPE_TABLES + SHAPE_AT[i].shape]
                     [9 * digits[at[0]] + 3 * digits[at[1]] + digits[at[2]]];
    }
    job->by_slot[move->slot] = (int16_t)features;
    job->by_cell[move->cell] = (int16_t)window;
  }
}

typedef void LookUp(Lookups *job);

static LookUp *kernel_for(Simd simd) {
#ifdef SIMD_X86
  if (simd >= SIMD_AVX512F) return look_up_avx512;
  if (simd >= SIMD_AVX2) return look_up_avx2;
#endif
  (void)simd;
  return look_up_scalar;
}

void tables_sum(const Tables *tables, const GoFeatures *found, Simd simd, int32_t *sums) {
  Lookups job;
  job.tables = tables;
  job.found = found;
  go_window_offsets(found->stride, job.offsets);
  job.first_cell = FEATURES_REACH * (found->stride + 1);
  job.end_cell = job.first_cell + (found->size - 1) * found->stride + found->size;
  for (int cell = 0, end = job.end_cell + job.first_cell + FEATURES_BLOCK; cell < end; cell++)
    job.digits[cell] = shape_digit(found->codes[cell]);
  kernel_for(simd)(&job);
  int32_t common = tables->bias + tables->terms[FEATURE_PHASE][found->phase] +
                   tables->terms[FEATURE_LEAD][found->lead];
  for (int i = 0; i < found->count; i++)
    sums[i] =
        common + job.by_slot[found->candidates[i].slot] + job.by_cell[found->candidates[i].cell];
}
