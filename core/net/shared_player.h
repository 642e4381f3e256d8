/* A shared-weight network as a player of Go, with one survey and one pass of the network a move. */
#pragma once

#include "base/player.h"
#include "base/rng.h"
#include "go/position.h"
#include "net/kernel.h"

typedef struct {
  const SharedNetwork *network;
  const Kernel *kernel;
  double temperature; /* 0 for the best move; otherwise odds fall by e for so much less score */
} SharedStyle;

/* A survey, and the network's score for each candidate. */
typedef struct {
  Survey survey;
  int32_t scores[GO_MAX_POINTS];
} Opinion;

/* The score of a candidate that is not to be chosen. */
#define SHARED_REFUSED INT32_MIN

/* An optional move is refused unless its score is above 0. */
void shared_consider(const SharedStyle *style, const GoPosition *position, Opinion *opinion);

/* The index of a candidate, drawn at random among equals; -1 if all are refused. */
int shared_pick(const Opinion *opinion, double temperature, Rng *rng);

/* Sets each candidate's chance of being picked at a temperature above 0, times the total that it
 * returns, which is 0 if all are refused. */
uint32_t shared_odds(const Opinion *opinion, double temperature, uint32_t *odds);

/* It passes when no move is left, or when the opponent has passed and it leads with all stones
 * counted as alive. */
Move shared_move(const SharedStyle *style, const GoPosition *position, Rng *rng);

typedef struct {
  Player player;
  SharedStyle style;
  Rng rng;
} SharedPlayer;

/* It must be seated only at Go. */
void shared_player_init(SharedPlayer *player, SharedStyle style, Rng rng);
