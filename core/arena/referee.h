/* One game between two players, for any game. */
#pragma once

#include <stdatomic.h>

#include "base/buffer.h"
#include "base/player.h"

typedef enum { ENDED_BY_RULES, ENDED_BY_RESIGNATION, ENDED_BY_FORFEIT } Ending;

typedef struct {
  double points[2];  /* the board as it stood at the end, whoever won */
  double seconds[2]; /* processor time spent deciding, if the game was timed */
  int moves;
  uint8_t winner; /* a Colour */
  uint8_t ending; /* an Ending */
} Outcome;

typedef struct {
  Player *players[2];
  const char *names[2];
  bool timed;
  const atomic_bool *cancelled;
} Table;

/* Plays `game` to its end, appending each Move to `log`. A player that fails or moves illegally
 * forfeits, and `error` then describes that. Returns false if the game could not be finished for
 * want of memory or a fault in its own code, or was cancelled. */
bool referee_play(const Table *table, Game *game, Buffer *log, Outcome *outcome, Error *error);

/* Awards the game against `offender`, and adds who and where to the reason already in `error`. */
void referee_forfeit(const Table *table, const Game *game, Colour offender, Outcome *outcome,
                     Error *error);
