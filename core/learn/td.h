/* Temporal-difference learning by self-play: TD(lambda) (Sutton 1988), in its forward view.
 *
 * Both sides play the move whose result the model values most, apart from some random moves. When a
 * game is over, the expected result of each of its positions in turn is moved toward that
 * position's lambda-return. A random move cuts the return short (Watkins 1989), so what is learned
 * is the value of the best play. A model that also has logits learns to prefer the best move.
 *
 * Each step is scaled to remove the same share of its error, so one rate suits every model. In a
 * network, weights whose slopes are usually small take larger steps. Each game draws on a stream of
 * its own, and games are learned from in order, so the weights do not depend on the threads.
 */
#pragma once

#include "base/parallel.h"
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

/* Trains one set of weights. Games are played in batches, side by side, while one thread learns
 * from the batch before. `mean` is set to the mean of the weights after each batch, and `totals`
 * is added to. */
bool td_train(Executor *executor, const Td *td, double *weights, double *mean, TdTotals *totals,
              Error *error);

/* Trains many sets of weights side by side. Each learns from one game before it plays the next, and
 * adds to its own item of `totals`. */
bool td_train_each(Executor *executor, const Td *td, double *const *weights, int count,
                   TdTotals *totals, Error *error);
