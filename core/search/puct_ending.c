#include "search/puct_ending.h"

#include <math.h>

/* A cell is taken to be settled if its forecast is this far from 0, whichever side moves first. */
static const float SETTLED = 0.5F;

/* The mean size of the forecast at which a lost game is given up: when the opponent has passed, and
 * when it has not. */
static const double CLEAR_AFTER_PASS = 0.8, CLEAR = 0.95;

/* A result above which the model's value is believed, though a count by its ownership is a loss. */
static const double CONFIDENT = 0.5;

/* The least prior of a pass that costs nothing, so that the search tries it. */
static const float PASS_PRIOR = 0.05F;

/* The forecast if play goes on, after a pass by the side to play if `pass` is set. The model is not
 * told of any pass, or it would forecast that the game ends at once with every piece alive. */
static bool find_forecast(const Search *search, const Evaluator *given, bool pass,
                          Forecast *forecast) {
  *forecast = (Forecast){0};
  if (!(given->model->type->heads & MODEL_OWNERSHIP)) return true;
  Game *game = game_copy(search->game);
  if (!game) return error_no_memory(search->error);
  bool done = !pass || game->type->play(game, game->type->info(game).pass, search->error);
  game->type->forget_passes(game);
  if (done && !game->type->over(game)) {
    Evaluator evaluator = *given;
    Prediction prediction;
    done = evaluator_predict(&evaluator, game, &prediction, search->error);
    if (done) puct_read_forecast(&prediction, game->type->to_play(game), forecast);
  }
  game_free(game);
  return done;
}

static bool opponent_passed(const Game *game) {
  int count = game->type->move_count(game);
  if (count == 0) return false;
  Turn last = game->type->turn(game, count - 1);
  return last.move == game->type->info(game).pass && last.colour != game->type->to_play(game);
}

/* The cells that are settled keep their forecast, and the rest get 0. */
static bool find_settled(const Search *search, const Puct *settings, Forecast *settled) {
  Forecast passing;
  if (!find_forecast(search, settings->evaluator, false, settled) ||
      !find_forecast(search, settings->evaluator, true, &passing))
    return false;
  for (int cell = 0; cell < GAME_MAX_CELLS; cell++) {
    float first = settled->for_black[cell], second = passing.for_black[cell];
    if (fminf(first, second) < SETTLED && fmaxf(first, second) > -SETTLED)
      settled->for_black[cell] = 0;
  }
  return true;
}

/* A move in the opponent's territory may be a ko threat, and costs nothing if it is answered. So it
 * is excluded only once the opponent has passed, or nothing else is left. */
bool puct_exclude_territory(const Search *search, const Puct *settings, Node *root) {
  const Game *game = search->game;
  GameInfo info = game->type->info(game);
  Forecast settled;
  FinalCount count;
  if (!find_settled(search, settings, &settled)) return false;
  game->type->count_by_forecast(game, &settled, &count);

  Colour holders[GAME_MAX_CHOICES];
  int open = 0;
  for (int i = 0; i < root->count; i++) {
    holders[i] = NOBODY;
    if (root->edges[i].move == info.pass) continue;
    int cell = root->edges[i].move / info.cell_moves;
    if (puct_sign(count.owners[cell]) * settled.for_black[cell] > 0)
      holders[i] = count.owners[cell];
    open += holders[i] == NOBODY;
  }
  bool finishing = open == 0 || opponent_passed(game);
  float allowed = 0;
  for (int i = 0; i < root->count; i++) {
    Edge *edge = &root->edges[i];
    edge->excluded = holders[i] == root->to_play || (finishing && holders[i] != NOBODY);
    if (!edge->excluded) allowed += edge->prior;
  }
  for (Edge *edge = root->edges; edge < root->edges + root->count; edge++) {
    if (!edge->excluded) edge->prior /= allowed;
    if (edge->move == info.pass) edge->prior = fmaxf(edge->prior, PASS_PRIOR);
  }
  return true;
}

static bool is_behind(const Game *game, const double points[2]) {
  return leader_of(points) == opponent_of(game->type->to_play(game));
}

bool puct_is_settled_loss(const Search *search, const Puct *settings, bool *lost) {
  const Game *game = search->game;
  GameInfo info = game->type->info(game);
  Forecast forecast;
  FinalCount count;
  if (!find_forecast(search, settings->evaluator, false, &forecast)) return false;
  game->type->count_by_forecast(game, &forecast, &count);
  int cells = info.columns * info.rows;
  double clarity = 0;
  for (int cell = 0; cell < cells; cell++) clarity += fabsf(forecast.for_black[cell]);
  double needed = opponent_passed(game) ? CLEAR_AFTER_PASS : CLEAR;
  *lost = is_behind(game, count.points) && clarity >= needed * cells;
  return true;
}

/* Where pieces must be captured, the opponent may or may not claim the dead ones, so the pass must
 * hold under both counts. Where they are left, the referee may not agree that they are dead. */
bool puct_pass_is_risky(const Search *search, const Puct *settings, double result, bool *risky) {
  const Game *game = search->game;
  Forecast forecast;
  FinalCount count;
  double points[2];
  if (!find_forecast(search, settings->evaluator, false, &forecast)) return false;
  game->type->count_by_forecast(game, &forecast, &count);
  if (!game->type->info(game).leaves_dead) {
    game->type->score(game, points);
    *risky = is_behind(game, points) || is_behind(game, count.points);
  } else if (is_behind(game, count.points)) {
    *risky = result > CONFIDENT;
  } else if (count.dead.count == 0) {
    *risky = false;
  } else {
    DeadClaim claims[2] = {0};
    claims[game->type->to_play(game)] = count.dead;
    game->type->settle(game, claims, points);
    *risky = is_behind(game, points);
  }
  return true;
}

bool puct_claim_dead(const Search *search, const Evaluator *evaluator, Colour colour,
                     DeadClaim *claim) {
  const Game *game = search->game;
  claim->count = 0;
  if (!game->type->count_by_forecast) return true;
  GameInfo info = game->type->info(game);
  Forecast forecast;
  FinalCount count;
  uint8_t holders[GAME_MAX_CELLS];
  if (!find_forecast(search, evaluator, false, &forecast)) return false;
  game->type->count_by_forecast(game, &forecast, &count);
  game->type->owners(game, holders);
  for (int i = 0; i < count.dead.count; i++) {
    Move place = count.dead.dead[i];
    if (info.leaves_dead || holders[place / info.cell_moves] == opponent_of(colour))
      claim->dead[claim->count++] = place;
  }
  return true;
}
