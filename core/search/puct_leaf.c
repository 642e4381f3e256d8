#include "search/puct_leaf.h"

#include <math.h>
#include <stdlib.h>

#include "base/softmax.h"

/* A move's odds, where the model's favourite has FULL_ODDS. A legal move that the model leaves out
 * is tried only when the others look bad. A pass gets more, since some models never list it. */
enum { FULL_ODDS = 1 << SOFTMAX_BITS, UNLISTED_ODDS = 1, UNLISTED_PASS_ODDS = FULL_ODDS / 256 };

Leaf *puct_leaf_create(const Search *search, const Puct *settings) {
  Leaf *leaf = calloc(1, sizeof *leaf);
  if (!leaf) return NULL;
  leaf->search = *search;
  leaf->search.game = game_copy(search->game);
  leaf->search.rng = &leaf->rng;
  leaf->search.error = &leaf->error;
  leaf->node = malloc(sizeof(Node) + GAME_MAX_CHOICES * sizeof(Edge));
  leaf->end = malloc(sizeof(Node));
  leaf->edge_for = calloc((size_t)search->game->type->info(search->game).move_range, sizeof(Move));
  bool made = leaf->search.game && leaf->node && leaf->end && leaf->edge_for;
  if (made && !puct_model_has(settings, MODEL_VALUE))
    made = playout_open(&leaf->playout, &leaf->search, true, false);
  if (made) return leaf;
  puct_leaf_free(leaf);
  return NULL;
}

void puct_leaf_free(Leaf *leaf) {
  if (!leaf) return;
  playout_release(&leaf->playout);
  game_free(leaf->search.game);
  free(leaf->node);
  free(leaf->end);
  free(leaf->edge_for);
  free(leaf);
}

void puct_read_forecast(const Prediction *prediction, Colour to_play, Forecast *forecast) {
  *forecast = (Forecast){0};
  for (int cell = 0; cell < prediction->cells; cell++)
    forecast->for_black[cell] =
        (float)(puct_sign(to_play) * prediction_squash(prediction->ownership[cell]));
}

static Estimate estimate_of(const Puct *settings, double result, double lead) {
  if (!isfinite(lead)) lead = 0;
  return (Estimate){result, lead, result + search_lead_utility(lead, settings->point)};
}

static void set_exact(Node *node, const Puct *settings, Colour winner, double lead) {
  node->own = node->mean = estimate_of(settings, winner == NOBODY ? 0 : puct_sign(winner), lead);
  node->proved = true;
}

/* A finished game, as it stands. Its lead counts only where the model's leads do. */
static void set_finished(Node *node, const Puct *settings, const Game *game) {
  double points[2] = {0, 0};
  if (puct_model_has(settings, MODEL_OWNERSHIP) && game->type->owners)
    game->type->score(game, points);
  set_exact(node, settings, game_winner(game), points[BLACK] - points[WHITE]);
}

static bool repeats_ancestor(const PuctTree *tree, const Node *node) {
  for (uint32_t index = node->parent;; index = puct_node(tree, index)->parent) {
    if (puct_node(tree, index)->hash == node->hash) return true;
    if (index == 0) return false;
  }
}

/* The index of a move's edge, or -1 if the move is not legal. */
static int find_edge(const Leaf *leaf, Move move) {
  int index = leaf->edge_for[move];
  return index < leaf->node->count && leaf->node->edges[index].move == move ? index : -1;
}

/* Gives the node an edge for each legal move. Without scores the order decides ties, so it is
 * shuffled. */
static void list_edges(Leaf *leaf, const Puct *settings, const GameInfo *info) {
  const Game *game = leaf->search.game;
  Move moves[GAME_MAX_CHOICES];
  leaf->node->count = (uint16_t)game->type->moves(game, moves);
  if (!puct_model_has(settings, MODEL_SCORES))
    search_shuffle(&leaf->search, moves, leaf->node->count);
  for (int i = 0; i < leaf->node->count; i++) {
    bool passes = info->can_pass && moves[i] == info->pass;
    leaf->node->edges[i] =
        (Edge){.move = moves[i], .prior = passes ? UNLISTED_PASS_ODDS : UNLISTED_ODDS};
    leaf->edge_for[moves[i]] = (uint16_t)i;
  }
}

/* Scores that are not logits have no scale, so the n-th best move gets 1/n of the best's odds. */
static float odds_by_rank(const Prediction *policy, int index) {
  int rank = 1;
  for (int i = 0; i < policy->count; i++) rank += policy->scores[i] > policy->scores[index];
  return (float)FULL_ODDS / (float)rank;
}

/* Illegal moves are dropped first, so that their scores can change nothing. */
static void set_priors(Leaf *leaf, const Puct *settings, Prediction *policy) {
  Node *node = leaf->node;
  int legal = 0;
  double best = -INFINITY, total = 0;
  for (int i = 0; i < policy->count; i++) {
    if (find_edge(leaf, policy->moves[i]) < 0) continue;
    if (policy->scores[i] > best) best = policy->scores[i];
    policy->moves[legal] = policy->moves[i];
    policy->scores[legal++] = policy->scores[i];
  }
  policy->count = legal;

  bool by_rank = puct_model_has(settings, MODEL_SCORES) && !puct_model_has(settings, MODEL_LOGITS);
  float rate = softmax_rate(settings->temperature, 1);
  for (int i = 0; i < legal; i++) {
    float odds = by_rank ? odds_by_rank(policy, i)
                         : (float)softmax_odds((float)(best - policy->scores[i]), rate);
    node->edges[find_edge(leaf, policy->moves[i])].prior = odds + UNLISTED_ODDS;
  }
  for (int i = 0; i < node->count; i++) total += node->edges[i].prior;
  for (int i = 0; i < node->count; i++) node->edges[i].prior *= (float)(1 / total);
}

bool puct_leaf_play_out(Leaf *leaf, double *result) {
  Game *game = leaf->search.game;
  int start = game->type->move_count(game);
  leaf->playout.turns.length = 0;
  leaf->playouts++;
  if (!playout_finish(&leaf->playout, result)) return false;
  game_undo_to(game, start);
  return true;
}

/* Looks for a move that ends the game, and values its result at once. A game that is won on points
 * is ended by passing, so only the pass is tried there. Otherwise the first winning move is taken.
 */
static bool find_ending(Leaf *leaf, const Puct *settings, const GameInfo *info) {
  Game *game = leaf->search.game;
  const Node *node = leaf->node;
  bool by_passing = info->can_pass && game->type->owners;
  int moves = game->type->move_count(game);
  if (by_passing && (moves == 0 || game->type->turn(game, moves - 1).move != info->pass))
    return true;
  for (int i = 0; i < node->count && leaf->ending < 0; i++) {
    if (by_passing && node->edges[i].move != info->pass) continue;
    if (!search_play(&leaf->search, node->edges[i].move)) return false;
    if (game->type->over(game) && (by_passing || game_winner(game) == node->to_play)) {
      leaf->ending = i;
      *leaf->end = (Node){.edge = (uint16_t)i, .visits = 1};
      set_finished(leaf->end, settings, game);
    }
    game->type->undo(game);
  }
  return true;
}

/* Where dead pieces come off at the end, the pass that ends the game is valued by the model's
 * forecast of them. Without a forecast it is taken to change nothing. */
static void count_ending(Leaf *leaf, const Puct *settings, const Prediction *prediction) {
  const Game *game = leaf->search.game;
  if (!puct_model_has(settings, MODEL_OWNERSHIP)) {
    leaf->end->own = leaf->end->mean = leaf->node->own;
    leaf->end->proved = false;
    return;
  }
  Forecast forecast;
  FinalCount count;
  puct_read_forecast(prediction, leaf->node->to_play, &forecast);
  game->type->count_by_forecast(game, &forecast, &count);
  set_exact(leaf->end, settings, leader_of(count.points),
            count.points[BLACK] - count.points[WHITE]);
}

static bool expand(Leaf *leaf, const Puct *settings, const GameInfo *info, Evaluator evaluator) {
  Game *game = leaf->search.game;
  Node *node = leaf->node;
  list_edges(leaf, settings, info);
  if (!find_ending(leaf, settings, info)) return false;

  /* Models learn that passes end a game with every piece alive. Where they do not, the model is not
   * told of them. */
  if (info->leaves_dead && puct_model_has(settings, MODEL_OWNERSHIP))
    game->type->forget_passes(game);
  Prediction prediction;
  prediction.value = prediction.lead = 0;
  prediction.cells = 0;
  evaluator.symmetry = rng_below(&leaf->rng, 8);
  if (!evaluator_predict(&evaluator, game, &prediction, &leaf->error)) return false;
  if (!puct_model_has(settings, MODEL_SCORES)) {
    prediction.count = game_candidates(game, prediction.moves);
    for (int i = 0; i < prediction.count; i++) prediction.scores[i] = 0;
  }
  set_priors(leaf, settings, &prediction);
  leaf->has_forecast = settings->friendly && prediction.cells > 0;
  if (leaf->has_forecast) puct_read_forecast(&prediction, node->to_play, &leaf->forecast);

  double sign = puct_sign(node->to_play), result = sign * prediction_squash(prediction.value);
  if (!puct_model_has(settings, MODEL_VALUE)) {
    if (!puct_leaf_play_out(leaf, &result)) return false;
    leaf->abandoned = isnan(result);
    result = leaf->abandoned ? 0 : 2 * result - 1;
  }
  node->own = node->mean = estimate_of(settings, result, sign * prediction.lead);
  if (leaf->ending >= 0 && info->leaves_dead) count_ending(leaf, settings, &prediction);
  if (leaf->depth == SEARCH_MAX_DEPTH) {
    node->count = 0;
    leaf->ending = -1;
  }
  return true;
}

static bool evaluate(Leaf *leaf, const PuctTree *tree, const Puct *settings, Evaluator evaluator) {
  Game *game = leaf->search.game;
  GameInfo info = game->type->info(game);
  info.leaves_dead |= settings->friendly && game->type->count_by_forecast;
  Node *node = leaf->node;
  for (int i = 0; i < leaf->depth; i++)
    if (!search_play(&leaf->search, leaf->path[i])) return false;
  node->hash = game->type->hash(game);
  node->to_play = (uint8_t)game->type->to_play(game);
  if (game->type->over(game)) {
    set_finished(node, settings, game);
    return true;
  }
  leaf->repeats = info.memoryless && leaf->depth > 0 && repeats_ancestor(tree, node);
  if (!leaf->repeats) return expand(leaf, settings, &info, evaluator);
  set_exact(node, settings, NOBODY, 0);
  return true;
}

bool puct_leaf_evaluate(Leaf *leaf, const PuctTree *tree, const Puct *settings,
                        Evaluator evaluator) {
  Game *game = leaf->search.game;
  int start = game->type->move_count(game);
  leaf->ending = -1;
  leaf->repeats = leaf->abandoned = leaf->has_forecast = false;
  bool done = evaluate(leaf, tree, settings, evaluator);
  game_undo_to(game, start);
  return done;
}
