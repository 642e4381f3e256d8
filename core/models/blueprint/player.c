#include "models/blueprint/player.h"

_Static_assert((int)GAME_MAX_INPUTS <= (int)NET_MAX_INPUTS,
               "a network must take any game's inputs");

/* The tagged logits of the legal moves, and the greatest of them. */
typedef struct {
  int count;
  int32_t logits[GAME_MAX_CHOICES], best;
} Logits;

static bool evaluate(Evaluator *evaluator, const Game *game, Logits *result, Error *error) {
  const Blueprint *blueprint = (const Blueprint *)evaluator->model;
  BlueprintScratch *scratch = evaluator->scratch;
  int8_t inputs[GAME_MAX_INPUTS];
  if (!game->type->inputs(game, inputs, error)) return false;
  for (int i = 0; i < blueprint->network.inputs; i++) blueprint_set_input(scratch, i, inputs[i]);

  Move moves[GAME_MAX_CHOICES + KERNEL_GROUP];
  result->count = game->type->moves(game, moves);
  for (int i = 0; i < KERNEL_GROUP; i++) moves[result->count + i] = moves[0];
  result->best =
      blueprint->kernel->evaluate(&scratch->accumulator, moves, result->count, result->logits);
  return true;
}

bool blueprint_predict(Evaluator *evaluator, const Game *game, Prediction *prediction,
                       Error *error) {
  const Blueprint *blueprint = (const Blueprint *)evaluator->model;
  Logits result;
  if (!evaluate(evaluator, game, &result, error)) return false;
  prediction->count = result.count;
  for (int i = 0; i < result.count; i++) {
    prediction->moves[i] = (Move)(result.logits[i] & LOGIT_TAG);
    prediction->scores[i] = logit_value(&blueprint->network, result.logits[i]);
  }
  return true;
}

bool blueprint_choose(Evaluator *evaluator, const Game *game, Move *move, Error *error) {
  Logits result;
  if (!evaluate(evaluator, game, &result, error)) return false;
  *move = (Move)(result.best & LOGIT_TAG);
  return true;
}
