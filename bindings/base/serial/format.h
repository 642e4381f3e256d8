/* The serialiser: Lua values as bytes, for files, checkpoints, workers, ranks and the states of
 * games in Lua. doc/formats.md gives the layout. Decoding trusts nothing, and never runs stored
 * code.
 *
 * The forms that are never stored have one more tag, L, for a table in the order in which Lua holds
 * it: a 32-bit count and that many list items, then a 32-bit count and that many keys and values.
 */
#pragma once

#include <string.h>

#include "base/buffer.h"
#include "bindings/base/check.h"

typedef enum {
  /* Keys are sorted, so equal values give equal bytes. Shared tables come back shared. */
  SERIAL_STORED,
  /* For another thread or rank: the same, but faster, because keys are not sorted. */
  SERIAL_MESSAGE,
  /* A game's state: like a message, but small, and with no object and no shared table. */
  SERIAL_STATE,
} SerialForm;

enum { SERIAL_MOST_DEPTH = 10000, SERIAL_MOST_STATE_DEPTH = 32 };

/* The forms that Lua may ask for, in the order of SerialForm. */
static const char *const SERIAL_FORMS[] = {"stored", "message", NULL};

/* Appends the state at `index`. Raises if it is not plain data. */
void serial_encode_state(lua_State *L, int index, Buffer *bytes);

/* Pushes a new copy of a state. May raise. */
void serial_decode_state(lua_State *L, const char *bytes, size_t length);

/* A hash that equal states share, of bytes that serial_encode_state wrote. */
uint64_t serial_hash_state(const char *bytes);

/* Numbers are little-endian, in `width` bytes. */
static inline void write_number(char *out, uint64_t number, int width) {
#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
  number = __builtin_bswap64(number);
#endif
  memcpy(out, &number, (size_t)width);
}

static inline uint64_t read_number(const char *in, int width) {
  uint64_t number = 0;
  memcpy(&number, in, (size_t)width);
#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
  number = __builtin_bswap64(number);
#endif
  return number;
}
