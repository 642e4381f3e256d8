#include "learn/td.h"

#include <stdlib.h>
#include <string.h>

/* One worker's memory. Only td_train_each uses the last two. */
typedef struct {
  CrewGame position;
  Buffer scratch;
  TdLearner learner;
  TdGame record;
} Workspace;

typedef struct {
  const Crew *crew;
  const Td *td;
  Workspace *workspaces;
} Job;

static void release_workspaces(const Job *job) {
  for (int i = 0; job->workspaces && i < job->crew->threads; i++) {
    crew_game_release(&job->workspaces[i].position);
    buffer_release(&job->workspaces[i].scratch);
    td_learner_release(&job->workspaces[i].learner);
    buffer_release(&job->workspaces[i].record.steps);
  }
  free(job->workspaces);
}

/* The worker's copy of the start of game `number`; NULL if that fails. */
static Game *set_up(const Job *job, int worker, int number, Error *error) {
  CrewGame *own = &job->workspaces[worker].position;
  const Game *start = job->td->starts[number % job->td->start_count];
  return crew_copy_game(job->crew, worker, own, start, error) ? own->game : NULL;
}

static bool play(const Job *job, int worker, const Model *model, Rng rng, int number,
                 TdGame *record, Error *error) {
  void *scratch =
      buffer_recycle(&job->workspaces[worker].scratch, model->scratch_bytes + MODEL_ALIGNMENT);
  if (!scratch) return error_no_memory(error);
  Evaluator evaluator = evaluator_start(model, model_align(scratch));
  Game *game = set_up(job, worker, number, error);
  return game && td_play(job->td, &evaluator, game, rng_branch(rng, (uint64_t)number),
                         job->crew->cancelled, record, error);
}

static bool learn(const Job *job, int worker, TdLearner *learner, int number, const TdGame *record,
                  TdTotals *totals, Error *error) {
  Game *game = set_up(job, worker, number, error);
  return game && td_learn(learner, job->td, record, game, job->crew->cancelled, totals, error);
}

/* Games with consecutive numbers. */
typedef struct {
  int first, count;
  TdGame *games;
  Model *player;
} Batch;

/* In each round one batch is played, and the one before it is learned from. */
typedef struct {
  Job job;
  TdLearner learner;
  Batch playing, learning;
  double *mean;
  TdTotals *totals;
} Pipeline;

static void compile_player(const TdLearner *learner, Model *player) {
  learner->design->type->compile(player, learner->design, learner->weights);
  player->type = learner->design->type;
}

/* It leaves the batch's player ready to play the next round. */
static bool learn_batch(Pipeline *pipeline, int worker, Error *error) {
  const Batch *batch = &pipeline->learning;
  TdLearner *learner = &pipeline->learner;
  for (int i = 0; i < batch->count; i++)
    if (!learn(&pipeline->job, worker, learner, batch->first + i, &batch->games[i],
               pipeline->totals, error))
      return false;
  double share = (double)batch->count / pipeline->job.td->games;
  for (int i = 0; i < learner->count; i++) pipeline->mean[i] += share * learner->weights[i];
  compile_player(learner, batch->player);
  return true;
}

/* Learning is the longest task, so it is the first. */
static bool do_task(void *context, int task, int worker, Error *error) {
  Pipeline *pipeline = context;
  if (task == 0) return learn_batch(pipeline, worker, error);
  const Batch *batch = &pipeline->playing;
  return play(&pipeline->job, worker, batch->player, pipeline->job.td->rng, batch->first + task - 1,
              &batch->games[task - 1], error);
}

static bool run_rounds(Pipeline *pipeline, int batch, Error *error) {
  compile_player(&pipeline->learner, pipeline->playing.player);
  for (int first = 0;; first += pipeline->learning.count) {
    int left = pipeline->job.td->games - first;
    Batch played = pipeline->playing;
    played.first = first;
    played.count = left < batch ? left : batch;
    pipeline->playing = played;
    if (!crew_run(pipeline->job.crew, 1 + played.count, do_task, pipeline, error)) return false;
    pipeline->playing = pipeline->learning;
    pipeline->learning = played;
    if (left == 0) return true;
  }
}

bool td_train(const Crew *crew, const Td *td, int batch, double *weights, double *mean,
              TdTotals *totals, Error *error) {
  const Design *design = td->design;
  size_t model_bytes = model_round_up(design->type->model_bytes(design));
  size_t weight_bytes = (size_t)design->type->parameter_count(design) * sizeof *weights;
  TdGame *games = calloc(2 * (size_t)batch, sizeof *games);
  char *players = aligned_alloc(MODEL_ALIGNMENT, 2 * model_bytes);
  Pipeline pipeline = {.job = {crew, td, calloc((size_t)crew->threads, sizeof(Workspace))},
                       .mean = mean,
                       .totals = totals};
  *totals = (TdTotals){0};
  memset(mean, 0, weight_bytes);

  bool trained = false;
  if (games && players && pipeline.job.workspaces) {
    pipeline.playing = (Batch){.games = games, .player = (Model *)players};
    pipeline.learning = (Batch){.games = games + batch, .player = (Model *)(players + model_bytes)};
    trained = td_learner_start(&pipeline.learner, design, weights, error) &&
              run_rounds(&pipeline, batch, error);
    if (trained) memcpy(weights, pipeline.learner.weights, weight_bytes);
  } else {
    error_no_memory(error);
  }

  for (int i = 0; games && i < 2 * batch; i++) buffer_release(&games[i].steps);
  td_learner_release(&pipeline.learner);
  release_workspaces(&pipeline.job);
  free(players);
  free(games);
  return trained;
}

typedef struct {
  Job job;
  double *const *weights;
  TdTotals *totals; /* for each member */
} Members;

static bool train_member(void *context, int member, int worker, Error *error) {
  const Members *members = context;
  const Job *job = &members->job;
  TdLearner *learner = &job->workspaces[worker].learner;
  TdGame *record = &job->workspaces[worker].record;
  if (!td_learner_start(learner, job->td->design, members->weights[member], error)) return false;
  Rng rng = rng_branch(job->td->rng, (uint64_t)member);
  for (int number = 0; number < job->td->games; number++)
    if (!play(job, worker, learner->model, rng, number, record, error) ||
        !learn(job, worker, learner, number, record, &members->totals[member], error))
      return false;
  memcpy(members->weights[member], learner->weights, (size_t)learner->count * sizeof(double));
  return true;
}

bool td_train_each(const Crew *crew, const Td *td, double *const *weights, int count,
                   TdTotals *totals, Error *error) {
  Members members = {{crew, td, calloc((size_t)crew->threads, sizeof(Workspace))},
                     weights,
                     calloc((size_t)count, sizeof(TdTotals))};
  bool trained = members.job.workspaces && members.totals
                     ? crew_run(crew, count, train_member, &members, error)
                     : error_no_memory(error);
  *totals = (TdTotals){0};
  for (int i = 0; members.totals && i < count; i++) {
    const TdTotals *own = &members.totals[i];
    totals->moves += own->moves;
    totals->squared_error += own->squared_error;
    for (Colour winner = BLACK; winner <= NOBODY; winner++)
      totals->winners[winner] += own->winners[winner];
  }
  release_workspaces(&members.job);
  free(members.totals);
  return trained;
}
