/* The player interface. A Player takes one side in one game, on one thread. */
#pragma once

#include "base/error.h"
#include "base/game.h"

typedef enum {
  PLAYER_MOVES,
  PLAYER_RESIGNS,
  PLAYER_FAILS, /* the Error says why */
} Decision;

typedef struct Player Player;

struct Player {
  /* Chooses for the side to play. The referee, not the player, checks that the move is legal. */
  Decision (*decide)(Player *self, const Game *game, Move *move, Error *error);
  /* Asked when the game has ended by its rules; failing forfeits it. May be NULL. */
  bool (*testify)(Player *self, const Game *game, Testimony *testimony, Error *error);
  /* Called once when the game has ended, however it ended. May be NULL. */
  void (*leave)(Player *self);
  /* Where its code is, such as "mine.lua:3", for blaming an illegal move. May be NULL. */
  const char *origin;
  /* Processor time that its decisions have taken in other processes. */
  double outside_seconds;
};
