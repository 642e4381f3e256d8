/* golua.Position in Go: setting it up, counting it, and naming its points. */
#pragma once

#include "bindings/games/position.h"
#include "games/go/game.h"
#include "games/go/set.h"

GoPosition *check_go(lua_State *L, int arg);

/* Pushes a list of its points, in board order. */
void push_set(lua_State *L, const GoPosition *position, const GoSet *set);
