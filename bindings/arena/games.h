/* golua.Games: the results of a batch. */
#pragma once

#include "arena/arena.h"
#include "bindings/base/check.h"

typedef struct {
  int entrant_count[2], count;
  Pairing pairings[];
} Games;

/* Pushes room for a batch's pairings, which is not yet a golua.Games. */
Games *push_blank_games(lua_State *L, const int entrant_count[2], int count);

/* Makes the blank at `index` a golua.Games, taking from the top of the stack a list of the starting
 * positions and, above that, the log. */
void finish_games(lua_State *L, int index);
