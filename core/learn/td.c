#include "learn/td.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/maths.h"
#include "base/softmax.h"

const Option td_options[] = {
    {OPTION(Td, games, OPTION_INTEGER), OPTION_NO_DEFAULT, 1, 1e9,
     "games of self-play in a generation; by default about a second's worth"},
    {OPTION(Td, batch, OPTION_INTEGER), OPTION_NO_DEFAULT, 1, 100000,
     "games that are played side by side; usually 32"},
    {OPTION(Td, opening, OPTION_INTEGER), OPTION_NO_DEFAULT, 0, 1000,
     "the most random moves that begin a game; by default 2 to 10"},
    {OPTION(Td, epsilon, OPTION_NUMBER), 0.1, 0, 1, "the chance that a later move is random"},
    {OPTION(Td, lambda, OPTION_NUMBER), 0.5, 0, 1,
     "the weight of later values in a value's target"},
    {OPTION(Td, rate, OPTION_NUMBER), 0.2, 0, 1,
     "the share of a position's error that a step removes, at first"},
    {0},
};

/* Values are expected results, from -1 to 1, for the side that makes the move. */
typedef struct {
  float best_value, target;
  Move move, best_move;
  uint8_t mover, symmetry;
  bool explores; /* the move is worth less than the best */
} Step;

/* A game that has been played. Zeroed, it is empty, and its owner releases `steps`. */
typedef struct {
  Buffer steps;
  Colour winner;
} TdGame;

static float expected_result(double value) {
  return isinf(value) ? (float)copysign(1, value) : maths_tanh((float)value);
}

static bool choose(Evaluator *evaluator, Game *game, bool at_random, Rng *rng, Step *step,
                   Error *error) {
  Prediction ranking;
  if (!evaluator_rank_by_value(evaluator, game, &ranking, error)) return false;
  double best = best_score(ranking.scores, ranking.count);
  int random = at_random ? rng_below(rng, ranking.count) : 0;
  step->move = ranking.moves[random];
  step->explores = at_random && ranking.scores[random] < best - MODEL_TIE;

  /* The moves that share the highest value are gathered at the front. */
  int tied = 0;
  for (int i = 0; i < ranking.count; i++) {
    ranking.moves[tied] = ranking.moves[i];
    tied += !(ranking.scores[i] < best - MODEL_TIE);
  }
  step->best_move = ranking.moves[rng_below(rng, tied)];
  step->best_value = expected_result(best);
  if (!at_random) step->move = step->best_move;
  return true;
}

/* A return's sign follows the side that moves, so a side may move twice running. */
static void find_returns(TdGame *record, float lambda) {
  Step *steps = record->steps.bytes;
  float for_black = (float)((record->winner == BLACK) - (record->winner == WHITE));
  for (size_t i = record->steps.length / sizeof *steps; i-- > 0;) {
    Step *step = &steps[i];
    float sign = step->mover == BLACK ? 1 : -1;
    step->target = step->best_value;
    if (!step->explores) step->target += lambda * (sign * for_black - step->best_value);
    for_black = sign * step->target;
  }
}

/* Plays the game with this number, and records each move with the target for the position before
 * it. */
static bool play(const Td *td, Worker *worker, const Model *model, Rng games, int number,
                 TdGame *record, Error *error) {
  Evaluator evaluator;
  Game *game = worker_copy_game(worker, td->starts[number % td->start_count], error);
  if (!game || !evaluator_open(&evaluator, model, worker->scratch, error)) return false;
  Rng rng = rng_branch(games, (uint64_t)number);
  record->steps.length = 0;
  for (int opening = rng_below(&rng, td->opening + 1); !game->type->over(game); opening--) {
    if (atomic_load_explicit(worker->executor->cancelled, memory_order_relaxed))
      return error_interrupted(error);
    Step step = {.mover = (uint8_t)game->type->to_play(game),
                 .symmetry = (uint8_t)rng_below(&rng, 8)};
    bool at_random = opening > 0 || rng_float(&rng) < td->epsilon;
    if (!choose(&evaluator, game, at_random, &rng, &step, error) ||
        !game->type->play(game, step.move, error))
      return false;
    if (!buffer_append(&record->steps, &step, sizeof step)) return error_no_memory(error);
  }
  record->winner = game_winner(game);
  find_returns(record, (float)td->lambda);
  return true;
}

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
} Learner;

/* Gives a zeroed learner a copy of the weights. */
static bool learner_start(Learner *learner, const Design *design, const double *weights,
                          Error *error) {
  const ModelType *type = design->type;
  learner->design = design;
  learner->count = type->parameter_count(design);
  learner->model = model_memory(&learner->model_memory, type->model_bytes(design));
  if (!learner->model) return error_no_memory(error);
  model_compile(learner->model, design, weights);
  if (!evaluator_open(&learner->evaluator, learner->model, &learner->scratch, error)) return false;

  if (type->value_terms) {
    learner->weights = type->live_parameters(learner->model);
    return true;
  }
  size_t count = (size_t)learner->count;
  size_t float_bytes = 3 * count * sizeof(float);
  learner->weights = buffer_recycle(&learner->vectors, count * sizeof(double) + float_bytes);
  if (!learner->weights) return error_no_memory(error);
  learner->gradient = (float *)(learner->weights + count);
  learner->value_squares = learner->gradient + count;
  learner->policy_squares = learner->value_squares + count;
  memcpy(learner->weights, weights, count * sizeof(double));
  memset(learner->gradient, 0, float_bytes);
  return true;
}

static void learner_release(Learner *learner) {
  buffer_release(&learner->model_memory);
  buffer_release(&learner->scratch);
  buffer_release(&learner->vectors);
}

/* What a step needs to know about its position, and the error that it finds there. */
typedef struct {
  const Step *step;
  double rate, error;
} Lesson;

/* Sums are taken in this many parts, so that additions need not wait for each other. */
enum { PARTS = 4 };

/* A short gradient is not lengthened, so that no step is larger than its error. */
static bool step_sparsely(Learner *learner, const Game *game, Lesson *lesson, Error *error) {
  ValueTerms terms;
  if (!learner->design->type->value_terms(&learner->evaluator, game, &terms, error)) return false;
  double *weights = learner->weights, sums[PARTS] = {0};
  float squares[PARTS] = {0};
  int whole = terms.count - terms.count % PARTS;
  for (int first = 0; first < whole; first += PARTS) {
    for (int i = 0; i < PARTS; i++) {
      ValueTerm term = terms.list[first + i];
      sums[i] += weights[term.parameter] * term.factor;
      squares[i] += term.factor * term.factor;
    }
  }
  for (int i = whole; i < terms.count; i++) {
    sums[0] += weights[terms.list[i].parameter] * terms.list[i].factor;
    squares[0] += terms.list[i].factor * terms.list[i].factor;
  }
  lesson->error = lesson->step->target - expected_result((sums[0] + sums[1]) + (sums[2] + sums[3]));
  double squared_length = (squares[0] + squares[1]) + (squares[2] + squares[3]);
  double size = lesson->rate * lesson->error / (squared_length > 1 ? squared_length : 1);
  for (int i = 0; i < terms.count; i++)
    weights[terms.list[i].parameter] += size * terms.list[i].factor;
  return true;
}

static void clear_slopes(const Model *model, const Prediction *prediction, Prediction *slopes) {
  slopes->value = 0;
  if (model->type->heads & MODEL_SCORES)
    memset(slopes->scores, 0, (size_t)prediction->count * sizeof *slopes->scores);
  if (model->type->heads & MODEL_OWNERSHIP)
    memset(slopes->ownership, 0, (size_t)prediction->cells * sizeof *slopes->ownership);
}

/* The context of the next two, which each give the slopes of the output that is to rise. */
typedef struct {
  const Model *model;
  Lesson *lesson;
} Question;

static void ask_value(void *context, const Prediction *prediction, Prediction *slopes) {
  const Question *question = context;
  clear_slopes(question->model, prediction, slopes);
  slopes->value = 1;
  question->lesson->error = question->lesson->step->target - expected_result(prediction->value);
}

/* The output is the log-odds of the best move against all the others together. */
static void ask_policy(void *context, const Prediction *prediction, Prediction *slopes) {
  const Question *question = context;
  clear_slopes(question->model, prediction, slopes);
  double top = best_score(prediction->scores, prediction->count), own = 0, others = 0;
  for (int i = 0; i < prediction->count; i++) {
    slopes->scores[i] = softmax_weight((float)(top - prediction->scores[i]));
    if (prediction->moves[i] == question->lesson->step->best_move)
      own = slopes->scores[i];
    else
      others += slopes->scores[i];
  }
  for (int i = 0; i < prediction->count; i++) {
    bool is_best = prediction->moves[i] == question->lesson->step->best_move;
    slopes->scores[i] = is_best ? 1 : -slopes->scores[i] / fmax(others, 1e-30);
  }
  question->lesson->error = others / (own + others);
}

/* Divides a weight's slope by the root of its running mean square (Tieleman and Hinton 2012). Adds
 * to two sums: how far a step in that direction moves the output now, and how far it usually does.
 */
static inline void rescale(float *slope, float *mean_square, float *effect, float *usual_effect) {
  const float FRESHNESS = 0.002F, FLOOR = 1e-8F;
  float square = *slope * *slope;
  *mean_square += FRESHNESS * (square + FLOOR - *mean_square);
  float scale = 1 / sqrtf(*mean_square);
  *effect += square * scale;
  *usual_effect += *mean_square * scale;
  *slope *= scale;
}

/* A gradient that is shorter than usual is not lengthened. */
static bool step_densely(Learner *learner, const Game *game, Loss *ask, float *restrict squares,
                         Lesson *lesson, Error *error) {
  enum { LANES = 16 };
  float *gradient = learner->gradient, effects[LANES] = {0}, usual_effects[LANES] = {0};
  double *weights = learner->weights;
  learner->evaluator.symmetry = lesson->step->symmetry;
  if (!learner->design->type->add_gradient(&learner->evaluator, game, ask,
                                           &(Question){learner->model, lesson}, gradient, error))
    return false;
  int count = learner->count, whole = count - count % LANES;
  for (int first = 0; first < whole; first += LANES)
    for (int i = 0; i < LANES; i++)
      rescale(&gradient[first + i], &squares[first + i], &effects[i], &usual_effects[i]);
  for (int i = whole; i < count; i++) rescale(&gradient[i], &squares[i], effects, usual_effects);
  for (int i = 1; i < LANES; i++) {
    effects[0] += effects[i];
    usual_effects[0] += usual_effects[i];
  }
  double size = lesson->rate * lesson->error / fmaxf(effects[0], usual_effects[0]);
  for (int i = 0; i < count; i++) {
    weights[i] += size * gradient[i];
    gradient[i] = 0;
  }
  return true;
}

static bool take_step(Learner *learner, const Game *game, Lesson *lesson, Error *error) {
  if (!learner->gradient) return step_sparsely(learner, game, lesson, error);
  Lesson policy = *lesson;
  bool has_logits = learner->design->type->heads & MODEL_LOGITS;
  if (!step_densely(learner, game, ask_value, learner->value_squares, lesson, error) ||
      (has_logits &&
       !step_densely(learner, game, ask_policy, learner->policy_squares, &policy, error)))
    return false;
  model_compile(learner->model, learner->design, learner->weights);
  return true;
}

/* Plays a recorded game again, and takes a step before each move. */
static bool learn(const Td *td, Worker *worker, Learner *learner, int number, const TdGame *record,
                  TdTotals *totals, Error *error) {
  Game *game = worker_copy_game(worker, td->starts[number % td->start_count], error);
  if (!game) return false;
  const Step *steps = record->steps.bytes;
  size_t count = record->steps.length / sizeof *steps;
  double squared_error = 0;
  for (size_t i = 0; i < count; i++) {
    if (atomic_load_explicit(worker->executor->cancelled, memory_order_relaxed))
      return error_interrupted(error);
    if (game->type->over(game))
      return error_set(error, ERROR_FAILURE, "a game ended sooner when it was played again");
    Lesson lesson = {.step = &steps[i], .rate = td->rate};
    if (!take_step(learner, game, &lesson, error) || !game->type->play(game, steps[i].move, error))
      return false;
    squared_error += lesson.error * lesson.error;
  }
  totals->squared_error += squared_error;
  totals->moves += (int64_t)count;
  totals->winners[record->winner]++;
  return true;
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
  Learner learner;
  Batch playing, learning;
} Pipeline;

/* It leaves the batch's player ready to play the next round. */
static bool learn_batch(Pipeline *pipeline, Worker *worker, Error *error) {
  const Batch *batch = &pipeline->learning;
  Learner *learner = &pipeline->learner;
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
    trained = learner_start(&pipeline.learner, design, weights, error) &&
              run_rounds(executor, &pipeline, error);
    if (trained) memcpy(weights, pipeline.learner.weights, weight_bytes);
  } else {
    error_no_memory(error);
  }

  for (int i = 0; games && i < 2 * td->batch; i++) buffer_release(&games[i].steps);
  learner_release(&pipeline.learner);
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
  Learner learner = {0};
  TdGame record = {0};
  Rng rng = rng_branch(td->rng, (uint64_t)member);
  bool trained = learner_start(&learner, td->design, members->weights[member], error);
  for (int number = 0; trained && number < td->games; number++)
    trained = play(td, worker, learner.model, rng, number, &record, error) &&
              learn(td, worker, &learner, number, &record, &members->totals[member], error);
  if (trained)
    memcpy(members->weights[member], learner.weights, (size_t)learner.count * sizeof(double));
  learner_release(&learner);
  buffer_release(&record.steps);
  return trained;
}

bool td_train_each(Executor *executor, const Td *td, double *const *weights, int count,
                   TdTotals *totals, Error *error) {
  return parallel_for(executor, count, 1, train_member, &(Members){td, weights, totals}, error);
}
