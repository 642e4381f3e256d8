/* What the moves that a search has made led to. A search makes the same move in the same state many
 * times, and the rules of a game in Lua are slow to ask again. It is only a cache: it forgets when
 * it is full or memory is short. */
#pragma once

#include "base/buffer.h"
#include "base/game.h"

/* Zeroed, it is empty. */
typedef struct {
  Buffer slots, memos;
  size_t stored;
} Transitions;

/* The memo (see game.h) of that move in the state with that hash, or NULL. */
const void *transitions_find(const Transitions *known, uint64_t hash, Move move, size_t *length);

/* Notes that the move led to the game's present position. */
void transitions_note(Transitions *known, uint64_t hash, Move move, const Game *game);

void transitions_release(Transitions *known);
