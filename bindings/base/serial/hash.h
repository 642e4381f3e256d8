/* Hashing a game's state. Users see these hashes in `pos:hash()`, so they must never change. */
#pragma once

#include <stdint.h>

/* A hash that equal states share, of bytes that serial_encode_state wrote. */
uint64_t serial_hash_state(const char *bytes);
