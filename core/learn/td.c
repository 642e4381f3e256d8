#include "learn/td.h"

#include <stdlib.h>
#include <string.h>

static bool play(const Td *td, Worker *worker, const Model *model, Rng rng, int number,
                 TdGame *record, Error *error) {
  Evaluator evaluator;
  Game *game = worker_copy_game(worker, td->starts[number % td->start_count], error);
  return game && evaluator_open(&evaluator, model, worker->scratch, error) &&
         td_play(td, &evaluator, game, rng_branch(rng, (uint64_t)number),
                 worker->executor->cancelled, record, error);
}

static bool learn(const Td *td, Worker *worker, TdLearner *learner, int number,
                  const TdGame *record, TdTotals *totals, Error *error) {
  Game *game = worker_copy_game(worker, td->starts[number % td->start_count], error);
  return game && td_learn(learner, td, record, game, worker->executor->cancelled, totals, error);
}

/* Games with consecutive numbers. */
typedef struct {
  int first, count;
  TdGame *games;
  Model *player;
} Batch;

/* In each round one batch is played, and the one before it is learned from. */
typedef struct {
  const Td *td;
  double *mean;
  TdTotals *totals;
  TdLearner learner;
  Batch playing, learning;
} Pipeline;

/* It leaves the batch's player ready to play the next round. */
static bool learn_batch(Pipeline *pipeline, Worker *worker, Error *error) {
  const Batch *batch = &pipeline->learning;
  TdLearner *learner = &pipeline->learner;
  for (int i = 0; i < batch->count; i++)
    if (!learn(pipeline->td, worker, learner, batch->first + i, &batch->games[i], pipeline->totals,
               error))
      return false;
  double share = (double)batch->count / pipeline->td->games;
  for (int i = 0; i < learner->count; i++) pipeline->mean[i] += share * learner->weights[i];
  model_compile(batch->player, learner->design, learner->weights);
  return true;
}

/* Learning is the longest task, so it is the first. */
static bool do_task(void *context, long task, Worker *worker, Error *error) {
  Pipeline *pipeline = context;
  if (task == 0) return learn_batch(pipeline, worker, error);
  const Batch *batch = &pipeline->playing;
  return play(pipeline->td, worker, batch->player, pipeline->td->rng, batch->first + (int)task - 1,
              &batch->games[task - 1], error);
}

static bool run_rounds(Executor *executor, Pipeline *pipeline, Error *error) {
  const Td *td = pipeline->td;
  model_compile(pipeline->playing.player, td->design, pipeline->learner.weights);
  for (int first = 0;; first += pipeline->learning.count) {
    int left = td->games - first;
    pipeline->playing.first = first;
    pipeline->playing.count = left < td->batch ? left : td->batch;
    Batch played = pipeline->playing;
    if (!parallel_for(executor, 1 + played.count, 1, do_task, pipeline, error)) return false;
    pipeline->playing = pipeline->learning;
    pipeline->learning = played;
    if (left == 0) return true;
  }
}

bool td_train(Executor *executor, const Td *td, double *weights, double *mean, TdTotals *totals,
              Error *error) {
  const Design *design = td->design;
  size_t model_bytes = model_round_up(design->type->model_bytes(design));
  size_t weight_bytes = (size_t)design->type->parameter_count(design) * sizeof *weights;
  TdGame *games = calloc(2 * (size_t)td->batch, sizeof *games);
  char *players = aligned_alloc(MODEL_ALIGNMENT, 2 * model_bytes);
  Pipeline pipeline = {td, memset(mean, 0, weight_bytes), .totals = totals};

  bool trained = false;
  if (games && players) {
    pipeline.playing = (Batch){.games = games, .player = (Model *)players};
    pipeline.learning =
        (Batch){.games = games + td->batch, .player = (Model *)(players + model_bytes)};
    trained = td_learner_start(&pipeline.learner, design, weights, error) &&
              run_rounds(executor, &pipeline, error);
    if (trained) memcpy(weights, pipeline.learner.weights, weight_bytes);
  } else {
    error_no_memory(error);
  }

  for (int i = 0; games && i < 2 * td->batch; i++) buffer_release(&games[i].steps);
  td_learner_release(&pipeline.learner);
  free(players);
  free(games);
  return trained;
}

typedef struct {
  const Td *td;
  double *const *weights;
  TdTotals *totals;
} Members;

static bool train_member(void *context, long member, Worker *worker, Error *error) {
  const Members *members = context;
  const Td *td = members->td;
  TdLearner learner = {0};
  TdGame record = {0};
  Rng rng = rng_branch(td->rng, (uint64_t)member);
  bool trained = td_learner_start(&learner, td->design, members->weights[member], error);
  for (int number = 0; trained && number < td->games; number++)
    trained = play(td, worker, learner.model, rng, number, &record, error) &&
              learn(td, worker, &learner, number, &record, &members->totals[member], error);
  if (trained)
    memcpy(members->weights[member], learner.weights, (size_t)learner.count * sizeof(double));
  td_learner_release(&learner);
  buffer_release(&record.steps);
  return trained;
}

bool td_train_each(Executor *executor, const Td *td, double *const *weights, int count,
                   TdTotals *totals, Error *error) {
  return parallel_for(executor, count, 1, train_member, &(Members){td, weights, totals}, error);
}
