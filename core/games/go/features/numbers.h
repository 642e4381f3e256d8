/* A small number for every cell of the board, kept as a plane for each binary digit. A feature is
 * thus worked out for all moves at once, in as many steps as one move would take. */
#pragma once

#include <string.h>

#include "games/go/features/plane.h"

enum { DIGITS = 5 };

/* Zeroed, it is 0 everywhere. */
typedef struct {
  Plane digits[DIGITS];
} Numbers;

static inline void set_number(Numbers *numbers, Plane where, int value) {
  for (int i = 0; i < DIGITS; i++)
    numbers->digits[i] = either(without(numbers->digits[i], where), only_if(value >> i & 1, where));
}

static inline void add_one(Numbers *numbers, Plane where) {
  for (int i = 0; i < DIGITS; i++) {
    Plane carry = both(numbers->digits[i], where);
    numbers->digits[i] = just_one(numbers->digits[i], where);
    where = carry;
  }
}

/* The cells whose number is greater than `value`. */
static inline Plane above(const Numbers *numbers, int value) {
  Plane found = EMPTY_PLANE;
  for (int i = 0; i < DIGITS; i++) {
    Plane digit = numbers->digits[i];
    found = either(both(found, digit), only_if(!(value >> i & 1), either(found, digit)));
  }
  return found;
}

/* A cell's place among the bytes that write_numbers gives. That order is the quickest to make. */
static inline int slot_of(unsigned cell) {
  unsigned byte = cell >> 3 & 7;
  if (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__) byte = 7 - byte;
  return (int)((cell & ~63U) | (cell & 7) << 3 | byte);
}

/* Gives a byte for each cell. The numbers must be below 16. */
static inline void write_numbers(const Numbers *numbers, uint8_t bytes[CELLS]) {
  typedef uint64_t Four __attribute__((vector_size(32)));
#pragma GCC unroll 2
  for (size_t word = 0; word < WORDS; word++) {
    for (size_t half = 0; half < 2; half++) {
      Four sum = {0}, bits = (Four){0, 1, 2, 3} + 4 * half;
      for (int i = 0; i < 4; i++)
        sum |= (WORD(numbers->digits[i], word) >> bits & UINT64_C(0x0101010101010101)) << i;
      memcpy(bytes + 64 * word + 32 * half, &sum, sizeof sum);
    }
  }
}
