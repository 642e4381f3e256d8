/* The body of the vector kernels. A kernel includes this after it has defined INLINE, Table,
 * load_table, Sums, add_terms and store_sums. */
#pragma once

typedef uint8_t Bytes __attribute__((vector_size(FEATURES_BLOCK)));

INLINE Bytes load_bytes(const uint8_t *from) {
  return (Bytes)_mm256_loadu_si256((const __m256i *)from);
}

INLINE void look_up(Lookups *job) {
  const GoFeatures *found = job->found;
  Table tables[TABLES];
  for (int t = 0; t < TABLES; t++) tables[t] = load_table(job->tables->terms[t], t >= SHAPE_TABLES);
  for (int slot = 0; slot < found->slots; slot += FEATURES_BLOCK) {
    Sums sums = {0};
#pragma GCC unroll 32
    for (int t = 0; t < MOVE_FEATURES; t++)
      add_terms(&sums, &tables[t], (__m256i)load_bytes(found->values[t] + slot), false);
    store_sums(job->by_slot + slot, sums);
  }
  for (int cell = job->first_cell; cell < job->end_cell; cell += FEATURES_BLOCK) {
    Sums sums = {0};
    Bytes digits[FEATURES_WINDOW];
#pragma GCC unroll 20
    for (int i = 0; i < FEATURES_WINDOW; i++) {
      Bytes codes = load_bytes(found->codes + cell + job->offsets[i]);
      add_terms(&sums, &tables[RING_TABLES + ring_of(i)], (__m256i)codes, false);
      digits[i] = load_bytes(job->digits + cell + job->offsets[i]);
    }
#pragma GCC unroll 24
    for (int i = 0; i < SHAPE_PLACES; i++) {
      const uint8_t *at = SHAPE_AT[i].points;
      Bytes values = (digits[at[0]] * 3 + digits[at[1]]) * 3 + digits[at[2]];
      add_terms(&sums, &tables[SHAPE_TABLES + SHAPE_AT[i].shape], (__m256i)values, true);
    }
    store_sums(job->by_cell + cell, sums);
  }
}
