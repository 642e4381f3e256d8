/* golua.Position in Go: setting it up, counting it, and naming its points. */
#pragma once

#include "bindings/games/position.h"
#include "games/go/game.h"

GoPosition *check_go(lua_State *L, int arg);

/* A point of the board; not a pass. */
int check_point(lua_State *L, int arg, const GoPosition *position);
