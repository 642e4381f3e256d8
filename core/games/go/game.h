/* Go behind the game interface. A move is a point's number, or GO_PASS. */
#pragma once

#include "games/go/position.h"

extern const GameType go_game;

/* Reads the name of a point of the board, which a pass is not. */
bool go_read_point(const GoPosition *position, const char *text, Move *point, Error *error);

/* The Go position behind `game`, or NULL if it is some other game. */
static inline const GoPosition *go_position_of(const Game *game) {
  return game->type == &go_game ? (const GoPosition *)game : NULL;
}
