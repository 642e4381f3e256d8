/* Training a model on a replay of episodes, by stochastic gradient descent.
 *
 * Each batch is drawn uniformly from the replay's examples, and each example is seen under a random
 * symmetry. A batch's gradient is summed in a fixed number of pieces and then piece by piece, so
 * its bits do not depend on the threads.
 */
#pragma once

#include "base/parallel.h"
#include "learn/loss.h"
#include "learn/optimiser.h"

/* A position to learn from. */
typedef struct {
  const Game *start;    /* of its episode, which episode_count_moves must accept */
  const uint8_t *memos; /* of its episode, or NULL */
  Target target;
} ReplayExample;

typedef struct {
  const Design *design; /* its type has a gradient, a value and logits, and it fits every start */
  const ReplayExample *examples;
  int example_count; /* at least 1 */
  int steps, batch;
  int64_t steps_before; /* in the whole run */
  LossWeights weights;
  Optimiser optimiser;
  Rng rng;
} Training;

extern const Option training_options[];

/* Changes `state`, and sets the mean losses over all the batches. */
bool train(Executor *executor, const Training *training, const OptimiserState *state,
           Losses *losses, Error *error);
