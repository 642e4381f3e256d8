/* A blueprint as a player of any game that declares its inputs. It has an output for each of the
 * game's moves, and plays the legal move with the highest. go_player.h has the thesis's rules for
 * Go. */
#pragma once

#include <stdatomic.h>

#include "models/blueprint/kernel.h"

enum { BLUEPRINT_REPLY_BITS = 8 };

/* The compiled Model. The network's rows follow it. */
typedef struct {
  Model model;
  Network network;
  const Kernel *kernel;
  bool spare_eyes; /* in Go: it never fills an eye of its own */
  /* Its replies to the openings of recent duels (go_duel.c). They change no result, and are the one
   * part that threads write. */
  _Atomic uint64_t replies[1 << BLUEPRINT_REPLY_BITS];
} Blueprint;

/* An Evaluator's scratch memory. */
typedef struct {
  Accumulator accumulator;
  int8_t inputs[NET_MAX_INPUTS]; /* as the accumulator has them */
} BlueprintScratch;

static inline void blueprint_set_input(BlueprintScratch *scratch, int input, int value) {
  if (value != scratch->inputs[input])
    accumulator_change(&scratch->accumulator, input, value - scratch->inputs[input]);
  scratch->inputs[input] = (int8_t)value;
}

/* Gives the logit of each legal move. */
bool blueprint_predict(Evaluator *evaluator, const Game *game, Prediction *prediction,
                       Error *error);

bool blueprint_choose(Evaluator *evaluator, const Game *game, Move *move, Error *error);
