/* Go behind the game interface. A move is a point's number, or GO_PASS. */
#pragma once

#include "go/position.h"

extern const GameType go_game;

/* The Go position behind `game`, or NULL if it is some other game. */
static inline const GoPosition *go_position_of(const Game *game) {
  return game->type == &go_game ? (const GoPosition *)game : NULL;
}
