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
  /* Chooses for the side to play. It may try moves on the game, but must take them back. The
   * referee, not the player, checks that the choice is legal. */
  Decision (*decide)(Player *self, Game *game, Move *move, Error *error);
  /* Asked when the game has ended by its rules; failing forfeits the game. May be NULL. */
  bool (*claim_dead)(Player *self, const Game *game, DeadClaim *claim, Error *error);
  /* Called once when the game has ended, however it ended. May be NULL. */
  void (*leave)(Player *self);
  /* Where its code is, such as "mine.lua:3", for blaming an illegal move. May be NULL. */
  const char *origin;
  /* Processor time that its decisions have taken in other processes. */
  double outside_seconds;
};
