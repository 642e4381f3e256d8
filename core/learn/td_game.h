/* One game of TD self-play: playing it, and learning from it. td.h describes the method. */
#pragma once

#include <stdatomic.h>

#include "models/model.h"

typedef struct {
  const Design *design;      /* its type has a value and a gradient, and it fits every start */
  const Game *const *starts; /* which the games take in turn */
  int start_count;
  int games; /* for each set of weights */
  int batch, opening;
  double epsilon, lambda, rate;
  Rng rng;
} Td;

extern const Option td_options[];

typedef struct {
  int64_t moves;
  int64_t winners[3]; /* games, by Colour */
  double squared_error;
} TdTotals;

/* A game that has been played. Zeroed, it is empty, and its owner releases `steps`. */
typedef struct {
  Buffer steps;
  Colour winner;
} TdGame;

/* Plays `game` to its end, and records each move with the target for the position before it. */
bool td_play(const Td *td, Evaluator *evaluator, Game *game, Rng rng, const atomic_bool *cancelled,
             TdGame *record, Error *error);

/* A model that is being trained, for one thread at a time. */
typedef struct {
  const Design *design;
  int count;       /* of its weights */
  double *weights; /* the model is always compiled from their present values */
  Model *model;
  Evaluator evaluator;
  float *gradient; /* all 0 between steps; NULL if the model's steps are sparse */
  float *value_squares, *policy_squares; /* the running mean square of each weight's slope */
  Buffer model_memory, scratch, vectors;
} TdLearner;

/* Gives a zeroed learner a copy of the weights. */
bool td_learner_start(TdLearner *learner, const Design *design, const double *weights,
                      Error *error);
void td_learner_release(TdLearner *learner);

/* Plays the record's moves on `game`, which is its start, and takes a step before each. */
bool td_learn(TdLearner *learner, const Td *td, const TdGame *record, Game *game,
              const atomic_bool *cancelled, TdTotals *totals, Error *error);
