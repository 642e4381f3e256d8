/* The quick way to isolate: whole games, one after another, in one fork that both players share.
 *
 * A process for each player and game costs many times what a quick game does. So a worker first
 * tries its games here. If one ends in a forfeit, takes long, kills the fork, or uses something
 * that could harm the opponent or writes a file, then nothing of that game is believed, and it is
 * played again with each player alone (isolated.h). Both ways give the same game, so which was used
 * never shows. */
#pragma once

#include "arena/arena.h"
#include "bindings/base/control.h"
#include "os/process.h"

/* One worker's. Zeroed, it has no fork. */
typedef struct {
  bool started;
  Process process;
} Together;

/* A game, with what arena_play_pairing needs for it. */
typedef struct {
  Arena *arena;
  Pairing *pairing;
  Worker *worker;
  lua_State *L; /* the worker's, with the batch's agents */
  Limits limits;
} Fixture;

/* Plays the game as arena_play_pairing would. If it returns false, the game is still to be played.
 */
bool together_play(Together *self, Fixture fixture);

/* The fork has a copy of the batch, and so must end when that does. */
void together_stop(Together *self);
