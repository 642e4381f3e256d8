/* One game between two players, for any game. */
#pragma once

#include <stdatomic.h>

#include "base/buffer.h"
#include "base/player.h"
#include "base/rng.h"

typedef enum { ENDED_BY_RULES, ENDED_BY_RESIGNATION, ENDED_BY_FORFEIT } Ending;

typedef struct {
  double points[2];  /* the board as it stood at the end, whoever won */
  double seconds[2]; /* processor time spent deciding, if the game was timed */
  int moves;
  uint8_t winner; /* a Colour */
  uint8_t ending; /* an Ending */
  uint8_t fault;  /* the ErrorKind of a forfeit */
} Outcome;

/* The two players of a game, and its conditions. */
typedef struct {
  Player *players[2];
  const char *names[2];
  bool timed;
  double epsilon; /* the chance that a move is drawn from `rng`, and its player is not asked */
  Rng *rng;
  const atomic_bool *cancelled;
} Contest;

/* Plays `game` to its end, appending each Move to `log`. A player that fails or moves illegally
 * forfeits, and `error` then describes that. Returns false if the game could not be finished for
 * want of memory or a fault in its own code, or was cancelled. */
bool referee_play(const Contest *contest, Game *game, Buffer *log, Outcome *outcome, Error *error);

/* Awards the game against `offender`, and adds who and where to the reason already in `error`. */
void referee_forfeit(const Contest *contest, const Game *game, Colour offender, Outcome *outcome,
                     Error *error);
