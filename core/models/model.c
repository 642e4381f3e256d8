#include "models/model.h"

#include <string.h>

#include "base/maths.h"
#include "base/softmax.h"

void *model_memory(Buffer *buffer, size_t bytes) {
  return buffer_recycle(buffer, bytes + MODEL_ALIGNMENT) ? model_align(buffer->bytes) : NULL;
}

void model_compile(Model *model, const Design *design, const double *parameters) {
  design->type->compile(model, design, parameters);
  model->type = design->type;
}

Evaluator evaluator_start(const Model *model, void *scratch) {
  Evaluator evaluator = {.model = model, .scratch = scratch};
  if (model->type->begin) model->type->begin(&evaluator);
  return evaluator;
}

bool evaluator_open(Evaluator *evaluator, const Model *model, Buffer *scratch, Error *error) {
  void *memory = model_memory(scratch, model->scratch_bytes);
  if (memory) *evaluator = evaluator_start(model, memory);
  return memory || error_no_memory(error);
}

static bool values_endings(const Model *model) {
  return model->type->values_endings && model->type->values_endings(model);
}

/* The value of the position for `mover`, who has just moved and may have the next turn too. */
static bool value_for(Evaluator *evaluator, const Game *game, Colour mover, double *value,
                      Error *error) {
  if (game->type->over(game) && !values_endings(evaluator->model)) {
    Colour winner = game_winner(game);
    *value = 0;
    if (winner != NOBODY) *value = winner == mover ? INFINITY : -INFINITY;
    return true;
  }
  Prediction prediction;
  if (!evaluator_predict(evaluator, game, &prediction, error)) return false;
  *value = game->type->to_play(game) == mover ? prediction.value : 0 - prediction.value;
  return true;
}

static bool value_move(Evaluator *evaluator, Game *game, Move move, double *value, Error *error) {
  Colour mover = game->type->to_play(game);
  if (!game->type->play(game, move, error)) return false;
  bool valued = value_for(evaluator, game, mover, value, error);
  game->type->undo(game);
  return valued;
}

/* Where both the game and the model have the fast path, only moves that end the game are played. */
bool evaluator_rank_by_value(Evaluator *evaluator, Game *game, Prediction *ranking, Error *error) {
  const ModelType *type = evaluator->model->type;
  Successors next;
  bool fast = type->value_successors && game->type->successors &&
              game->type->successors(game, &next) &&
              type->value_successors(evaluator, &next, game->type->to_play(game), ranking->scores);
  ranking->count = fast ? next.count : game_candidates(game, ranking->moves);
  for (int i = 0; i < ranking->count; i++) {
    if (fast) ranking->moves[i] = next.list[i].move;
    if (fast && !next.list[i].ends) continue;
    if (!value_move(evaluator, game, ranking->moves[i], &ranking->scores[i], error)) return false;
  }
  return true;
}

static void drop_illegal_moves(const Game *game, Prediction *ranking) {
  Move moves[GAME_MAX_CHOICES];
  uint8_t legal[(UINT16_MAX + 1) / 8]; /* a bit for each move */
  memset(legal, 0, ((size_t)game->type->info(game).move_range + 7) / 8);
  int count = game->type->moves(game, moves);
  for (int i = 0; i < count; i++) legal[moves[i] / 8] |= 1U << moves[i] % 8;
  int kept = 0;
  for (int i = 0; i < ranking->count; i++) {
    if (!(legal[ranking->moves[i] / 8] >> ranking->moves[i] % 8 & 1)) continue;
    ranking->moves[kept] = ranking->moves[i];
    ranking->scores[kept++] = ranking->scores[i];
  }
  ranking->count = kept;
}

bool evaluator_predict_legal(Evaluator *evaluator, const Game *game, Prediction *prediction,
                             Error *error) {
  if (!evaluator_predict(evaluator, game, prediction, error)) return false;
  drop_illegal_moves(game, prediction);
  if (prediction->count > 0) return true;
  prediction->count = game_candidates(game, prediction->moves);
  for (int i = 0; i < prediction->count; i++) prediction->scores[i] = 0;
  return true;
}

bool evaluator_rank(Evaluator *evaluator, Game *game, Prediction *ranking, Error *error) {
  if (!(evaluator->model->type->heads & MODEL_SCORES))
    return evaluator_rank_by_value(evaluator, game, ranking, error);
  if (!evaluator_predict(evaluator, game, ranking, error)) return false;
  drop_illegal_moves(game, ranking);
  return true;
}

bool evaluator_choose(Evaluator *evaluator, Game *game, Rng *rng, Move *move, Error *error) {
  const ModelType *type = evaluator->model->type;
  if (type->choose) return type->choose(evaluator, game, rng, move, error);
  Prediction ranking;
  if (!evaluator_rank(evaluator, game, &ranking, error)) return false;

  double best = best_score(ranking.scores, ranking.count);
  double enough = type->heads & MODEL_SCORES ? best : best - MODEL_TIE;

  /* The moves that share the highest score are gathered at the front. */
  int tied = 0;
  for (int i = 0; i < ranking.count; i++) {
    ranking.moves[tied] = ranking.moves[i];
    tied += ranking.scores[i] >= enough;
  }
  if (tied == 0) tied = game_candidates(game, ranking.moves);
  *move = ranking.moves[rng_below(rng, tied)];
  return true;
}

double prediction_squash(double value) {
  return isnan(value) ? 0 : fmax(-1, fmin(maths_tanh((float)fmax(-9, fmin(value, 9))), 1));
}

void prediction_priors(const Prediction *prediction, unsigned heads, const Move *legal, int count,
                       double *priors) {
  int listed = heads & MODEL_LOGITS ? prediction->count : 0;
  double best = -INFINITY, total = 0;
  for (int i = 0, next = 0; i < count; i++) {
    priors[i] = -INFINITY;
    /* The two lists are usually in one order, so the search goes on from the last match. */
    for (int tried = 0; tried < listed && priors[i] == -INFINITY; tried++) {
      if (prediction->moves[next] == legal[i]) priors[i] = prediction->scores[next];
      next = next + 1 < listed ? next + 1 : 0;
    }
    if (!isfinite(priors[i])) priors[i] = -INFINITY;
    best = fmax(best, priors[i]);
  }
  for (int i = 0; i < count; i++) {
    priors[i] = isfinite(priors[i]) ? softmax_weight((float)(best - priors[i])) : best == -INFINITY;
    total += priors[i];
  }
  for (int i = 0; i < count; i++) priors[i] /= total;
}
