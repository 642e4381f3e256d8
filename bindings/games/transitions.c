#include "bindings/games/transitions.h"

#include <string.h>

#include "base/rng.h"

enum { FIRST_SLOTS = 256, MOST_MEMO_BYTES = 8 << 20 };

typedef struct {
  uint64_t key;
  uint32_t at, length; /* in `memos`; the length is 0 in a free slot */
} Slot;

static uint64_t key_of(uint64_t hash, Move move) { return rng_scramble(hash + RNG_STEP * move); }

/* The slot that has the key, or else the free one where it belongs. */
static Slot *slot_for(const Buffer *slots, uint64_t key) {
  size_t mask = slots->length / sizeof(Slot) - 1;
  for (uint64_t index = key;; index++) {
    Slot *slot = (Slot *)slots->bytes + (index & mask);
    if (slot->length == 0 || slot->key == key) return slot;
  }
}

const void *transitions_find(const Transitions *known, uint64_t hash, Move move, size_t *length) {
  if (known->stored == 0) return NULL;
  const Slot *slot = slot_for(&known->slots, key_of(hash, move));
  *length = slot->length;
  return slot->length > 0 ? (const char *)known->memos.bytes + slot->at : NULL;
}

static bool grow(Transitions *known) {
  size_t count = known->slots.length / sizeof(Slot);
  size_t bytes = (count > 0 ? 2 * count : FIRST_SLOTS) * sizeof(Slot);
  Buffer larger = {0};
  if (!buffer_reserve(&larger, bytes)) return false;
  memset(larger.bytes, 0, bytes);
  larger.length = bytes;
  for (size_t i = 0; i < count; i++) {
    Slot slot = ((const Slot *)known->slots.bytes)[i];
    if (slot.length > 0) *slot_for(&larger, slot.key) = slot;
  }
  buffer_release(&known->slots);
  known->slots = larger;
  return true;
}

void transitions_note(Transitions *known, uint64_t hash, Move move, const Game *game) {
  if (known->memos.length > MOST_MEMO_BYTES) {
    memset(known->slots.bytes, 0, known->slots.length);
    known->memos.length = known->stored = 0;
  }
  if (2 * known->stored * sizeof(Slot) >= known->slots.length && !grow(known)) return;
  size_t at = known->memos.length;
  if (!game->type->write_memo(game, &known->memos)) return;
  uint64_t key = key_of(hash, move);
  *slot_for(&known->slots, key) = (Slot){key, (uint32_t)at, (uint32_t)(known->memos.length - at)};
  known->stored++;
}

void transitions_release(Transitions *known) {
  buffer_release(&known->slots);
  buffer_release(&known->memos);
  known->stored = 0;
}
