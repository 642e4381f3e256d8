/* Hashing a game's state. Users see these hashes in `pos:hash()`, so they must never change. */
#include "base/checksum.h"
#include "base/rng.h"
#include "bindings/base/serial/format.h"

static uint64_t hash_word(uint64_t kind, uint64_t word) {
  return rng_scramble(word + RNG_STEP * kind);
}

static uint64_t next_number(const char **at, int width) {
  *at += width;
  return read_number(*at - width, width);
}

static uint64_t hash_next(const char **at) {
  enum { BOOLEAN = 1, INTEGER, FLOAT, STRING, TABLE };
  char tag = *(*at)++;
  if (tag == 'i' || tag == 'd') return hash_word(tag == 'i' ? INTEGER : FLOAT, next_number(at, 8));
  if (tag != 's' && tag != 'L') return hash_word(BOOLEAN, tag == 't');
  uint64_t count = next_number(at, 4);
  if (tag == 's') {
    *at += count;
    return hash_word(STRING, count) ^ checksum(*at - count, count);
  }
  uint64_t sum = hash_word(TABLE, 0);
  for (; count > 0; count--) sum = rng_scramble(sum) + hash_next(at);
  /* The other entries' hashes are added up, because their order varies. */
  for (count = next_number(at, 4); count > 0; count--) {
    uint64_t key = hash_next(at);
    sum += rng_scramble(rng_scramble(key) + hash_next(at));
  }
  return rng_scramble(sum);
}

uint64_t serial_hash_state(const char *bytes) { return hash_next(&bytes); }
