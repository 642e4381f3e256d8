#include "learn/train.h"

#include <stdlib.h>
#include <string.h>

#include "learn/episode.h"

const Option training_options[] = {
    {OPTION(Training, batch, OPTION_INTEGER), OPTION_NO_DEFAULT, 1, 1e6,
     "positions in a step of training"},
    {OPTION_IN(Training, optimiser, rate, OPTION_NUMBER), 0.02, 0, 1,
     "the learning rate of Muon, for the hidden matrices"},
    {OPTION_IN(Training, optimiser, adam_ratio, OPTION_NUMBER), 0.3, 0, 1,
     "the rate of Adam, which trains what Muon does not, as a share of rate"},
    {OPTION_IN(Training, optimiser, weight_decay, OPTION_NUMBER), 0.03, 0, 1,
     "each step shrinks a weight by this times its rate"},
    {OPTION_IN(Training, optimiser, averaging, OPTION_NUMBER), OPTION_NO_DEFAULT, 0, 1,
     "how much of the running mean of the weights each step keeps"},
    {OPTION_IN(Training, weights, value_weight, OPTION_NUMBER), OPTION_NO_DEFAULT, 0, 1000,
     "the weight of the value's loss, beside 1 for the policy's"},
    {OPTION_IN(Training, weights, ownership_weight, OPTION_NUMBER), OPTION_NO_DEFAULT, 0, 1000,
     "the weight of the loss for ownership, or for the final board"},
    {0},
};

enum { PIECES = 16 };

typedef struct {
  const Training *training;
  const OptimiserState *state;
  size_t parameters;
  int tensor_count;
  Tensor tensors[MODEL_MAX_TENSORS];
  size_t firsts[MODEL_MAX_TENSORS]; /* each tensor's first parameter */

  int64_t step; /* from 1, over the whole run */
  Model *model;
  float *gradients; /* of each piece; all 0 between steps */
  Losses losses[PIECES];
} Trainer;

/* What the loss needs to know about the example in hand. */
typedef struct {
  const Target *target;
  Colour to_play;
  LossWeights weights;
  Losses losses;
} Sample;

static void find_slopes(void *context, const Prediction *prediction, Prediction *slopes) {
  Sample *sample = context;
  loss_find_slopes(sample->target, sample->to_play, sample->weights, prediction, slopes,
                   &sample->losses);
}

/* Plays from the next memo if there are any, and otherwise by the rules. */
static bool play_again(Game *game, Move move, const uint8_t **memos, Error *error) {
  if (!*memos) return game->type->play(game, move, error);
  size_t length = episode_word(*memos, 0);
  *memos += 2 + length;
  return game->type->play_memo(game, *memos - length, length, error);
}

static bool play_up_to(Game *game, const ReplayExample *example, Error *error) {
  const Target *target = &example->target;
  const uint8_t *episode = target->episode, *memos = example->memos;
  for (size_t at = episode_first_move(episode); at < target->at;
       at = episode_next_move(episode, at)) {
    if (play_again(game, (Move)episode_word(episode, at), &memos, error)) continue;
    if (error->kind != ERROR_ILLEGAL_MOVE) return false;
    return error_set(error, ERROR_FAILURE, "a game in the replay breaks the rules");
  }
  return !game->type->over(game) ||
         error_set(error, ERROR_FAILURE, "a game in the replay goes on after its end");
}

static bool find_piece_gradient(void *context, long piece, Worker *worker, Error *error) {
  Trainer *trainer = context;
  const Training *training = trainer->training;
  Evaluator evaluator;
  if (!evaluator_open(&evaluator, trainer->model, &worker->scratch[0], error)) return false;
  float *gradient = trainer->gradients + (size_t)piece * trainer->parameters;

  Rng rng = rng_branch(rng_branch(training->rng, (uint64_t)trainer->step), (uint64_t)piece);
  Sample sample = {.weights = training->weights, .losses = trainer->losses[piece]};
  for (long i = piece; i < training->batch; i += PIECES) {
    const ReplayExample *example = &training->examples[rng_below(&rng, training->example_count)];
    Game *game = worker_copy_game(worker, example->start, error);
    if (!game || !play_up_to(game, example, error)) return false;
    sample.target = &example->target;
    sample.to_play = game->type->to_play(game);
    evaluator.symmetry = rng_below(&rng, 8);
    if (!trainer->model->type->add_gradient(&evaluator, game, find_slopes, &sample, gradient,
                                            error))
      return false;
  }
  trainer->losses[piece] = sample.losses;
  return true;
}

static bool step_tensor(void *context, long index, Worker *worker, Error *error) {
  const Trainer *trainer = context;
  const Training *training = trainer->training;
  const Tensor *tensor = &trainer->tensors[index];
  size_t first = trainer->firsts[index], count = (size_t)tensor->rows * (size_t)tensor->columns;
  float *sum = trainer->gradients + first;
  for (size_t piece = 1; piece < PIECES; piece++) {
    float *part = sum + piece * trainer->parameters;
    for (size_t i = 0; i < count; i++) {
      sum[i] += part[i];
      part[i] = 0;
    }
  }
  float scale = 1 / (float)training->batch;
  for (size_t i = 0; i < count; i++) sum[i] *= scale;
  bool stepped = optimiser_step(&training->optimiser, trainer->state, tensor, first, sum,
                                trainer->step, training->design->simd, &worker->scratch[1]);
  memset(sum, 0, count * sizeof *sum);
  return stepped || error_no_memory(error);
}

static bool take_steps(Executor *executor, Trainer *trainer, Error *error) {
  const Training *training = trainer->training;
  trainer->tensor_count = training->design->type->tensors(training->design, trainer->tensors);
  for (int i = 1; i < trainer->tensor_count; i++) {
    const Tensor *before = &trainer->tensors[i - 1];
    trainer->firsts[i] = trainer->firsts[i - 1] + (size_t)before->rows * (size_t)before->columns;
  }
  for (int i = 1; i <= training->steps; i++) {
    trainer->step = training->steps_before + i;
    model_compile(trainer->model, training->design, trainer->state->weights);
    if (!parallel_for(executor, PIECES, 1, find_piece_gradient, trainer, error) ||
        !parallel_for(executor, trainer->tensor_count, 1, step_tensor, trainer, error))
      return false;
  }
  return true;
}

bool train(Executor *executor, const Training *training, const OptimiserState *state,
           Losses *losses, Error *error) {
  const Design *design = training->design;
  size_t parameters = (size_t)design->type->parameter_count(design);
  Trainer trainer = {
      .training = training,
      .state = state,
      .parameters = parameters,
      .model = aligned_alloc(MODEL_ALIGNMENT, model_round_up(design->type->model_bytes(design))),
      .gradients = calloc(PIECES * parameters, sizeof(float)),
  };
  bool trained = trainer.model && trainer.gradients ? take_steps(executor, &trainer, error)
                                                    : error_no_memory(error);
  double samples = (double)training->steps * training->batch;
  *losses = (Losses){0};
  for (int piece = 0; piece < PIECES; piece++) {
    losses->policy += trainer.losses[piece].policy / samples;
    losses->value += trainer.losses[piece].value / samples;
    losses->ownership += trainer.losses[piece].ownership / samples;
  }

  free(trainer.gradients);
  free(trainer.model);
  return trained;
}
