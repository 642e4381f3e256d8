#include "search/alphabeta.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "search/table.h"

typedef struct {
  const Search *search;
  const AlphaBeta *settings;
  Transpositions table;
  bool memoryless;
  int move_range;
  uint32_t *history; /* by colour and move: how much it has cut off (Schaeffer 1989) */
  Move *lines;       /* by ply, `settings->depth` each: the best play found from there */
  uint8_t lengths[SEARCH_MAX_DEPTH + 1];
  uint64_t nodes;
  bool met_horizon; /* this iteration has had to evaluate */
  bool failed, stopped;
} Walk;

bool search_evaluate(const Game *game, const double *weights, double *value, Error *error) {
  double amounts[GAME_MAX_FEATURES];
  if (!game->type->measure(game, amounts, error)) return false;
  GameFacts facts = game->type->facts(game);
  *value = 0;
  for (int i = 0; i < facts.feature_count; i++)
    *value += amounts[i] * (weights ? weights[i] : facts.features[i].weight);
  return true;
}

static double fail(Walk *walk) {
  walk->failed = walk->stopped = true;
  return 0;
}

static double evaluate(Walk *walk) {
  const Search *search = walk->search;
  double value = 0;
  walk->met_horizon = true;
  bool done = search->hooks.evaluate
                  ? search->hooks.evaluate(search->hooks.host, &value)
                  : search_evaluate(search->game, walk->settings->weights, &value, search->error);
  return done ? fmax(-ALPHABETA_MOST, fmin(value, ALPHABETA_MOST)) : fail(walk);
}

/* The line from `ply` becomes the move just tried, and the line below it. */
static void adopt_line(Walk *walk, int ply, Move move) {
  Move *line = walk->lines + (size_t)ply * (size_t)walk->settings->depth;
  line[0] = move;
  memcpy(line + 1, line + walk->settings->depth, walk->lengths[ply + 1] * sizeof *line);
  walk->lengths[ply] = (uint8_t)(walk->lengths[ply + 1] + 1);
}

static double negamax(Walk *walk, int depth, int ply, double alpha, double beta);

/* A move's value for its mover, who may have the next turn too. */
static double try_move(Walk *walk, Move move, int depth, int ply, double alpha, double beta) {
  Game *game = walk->search->game;
  Colour mover = game->type->to_play(game);
  walk->stopped |= search_must_stop(walk->search);
  if (walk->stopped) return 0;
  if (!search_play(walk->search, move)) return fail(walk);
  walk->nodes++;
  walk->lengths[ply + 1] = 0;
  double value = 0;
  if (game->type->over(game)) {
    Colour winner = game_winner(game);
    if (winner != NOBODY) value = (winner == mover ? 1 : -1) * (ALPHABETA_WIN - (ply + 1));
  } else if (game->type->to_play(game) == mover) {
    value = negamax(walk, depth - 1, ply + 1, alpha, beta);
  } else {
    value = 0 - negamax(walk, depth - 1, ply + 1, -beta, -alpha);
  }
  game->type->undo(game);
  return value;
}

/* Brings the likeliest of the remaining moves to the front of them. */
static void bring_forward(Move *moves, int count, const uint32_t *history, int hinted) {
  int best = 0;
  for (int i = 1; i < count && moves[best] != hinted; i++)
    if (moves[i] == hinted || history[moves[i]] > history[moves[best]]) best = i;
  Move chosen = moves[best];
  moves[best] = moves[0];
  moves[0] = chosen;
}

/* A stored value stands in for a search only if it came from the very same one: as deep, as far
 * from the root (which fixes the distance to a win, and to the limit on moves), and in a game where
 * the way here makes no difference. Otherwise the entry just suggests a move. */
static bool settles(const Walk *walk, const Transposition *known, int depth, int ply, double alpha,
                    double beta) {
  if (!known || !walk->memoryless || known->depth != depth || known->ply != ply) return false;
  /* A value within the window may be on the best line, and is searched again for its moves. */
  return (known->bound != BOUND_UPPER && known->value >= beta) ||
         (known->bound != BOUND_LOWER && known->value <= alpha);
}

static double negamax(Walk *walk, int depth, int ply, double alpha, double beta) {
  if (depth == 0) return evaluate(walk);
  const Game *game = walk->search->game;
  Transposition entry = {.value = -INFINITY, .depth = (uint8_t)depth, .ply = (uint8_t)ply};
  int hinted = -1;
  if (walk->settings->table) {
    entry.hash = game->type->hash(game);
    const Transposition *known = table_find(&walk->table, entry.hash);
    if (settles(walk, known, depth, ply, alpha, beta)) return known->value;
    if (known) hinted = known->best;
  }

  Move moves[GAME_MAX_CHOICES];
  int count = game->type->moves(game, moves);
  uint32_t *history = walk->history + (size_t)game->type->to_play(game) * (size_t)walk->move_range;
  for (int i = 0; i < count && entry.value < beta; i++) {
    bring_forward(moves + i, count - i, history, hinted);
    double value = try_move(walk, moves[i], depth, ply, fmax(alpha, entry.value), beta);
    if (walk->stopped) return 0;
    if (value <= entry.value) continue;
    entry.value = value;
    entry.best = moves[i];
    if (value > alpha && value < beta) adopt_line(walk, ply, moves[i]);
  }
  if (entry.value >= beta) history[entry.best] += (uint32_t)(depth * depth);
  entry.bound = entry.value >= beta    ? BOUND_LOWER
                : entry.value <= alpha ? BOUND_UPPER
                                       : BOUND_EXACT;
  if (!walk->settings->table || table_store(&walk->table, walk->search->memory, entry))
    return entry.value;
  error_set(walk->search->error, ERROR_NO_MEMORY);
  return fail(walk);
}

/* One iteration. The last one's best move goes first, but a tie goes to the earliest in the list.
 */
static void search_root(Walk *walk, int depth, const Move *moves, int count, Finding *finding) {
  double values[GAME_MAX_CHOICES];
  int first = 0;
  while (first < count - 1 && moves[first] != finding->move) first++;
  int best = first;
  walk->met_horizon = false;
  values[first] = try_move(walk, moves[first], depth, 0, -INFINITY, INFINITY);
  adopt_line(walk, 0, moves[first]);
  for (int i = 0; i < count && !walk->stopped; i++) {
    if (i == first) continue;
    double to_beat = i < best ? nextafter(values[best], -INFINITY) : values[best];
    double alpha = walk->settings->every_move ? -INFINITY : to_beat;
    values[i] = try_move(walk, moves[i], depth, 0, alpha, INFINITY);
    if (values[i] <= to_beat) continue;
    best = i;
    adopt_line(walk, 0, moves[i]);
  }
  if (walk->stopped) return;

  finding->move = moves[best];
  finding->value = values[best];
  finding->depth = depth;
  finding->line_length = walk->lengths[0];
  memcpy(finding->line, walk->lines, walk->lengths[0] * sizeof *moves);
  finding->solved = !walk->met_horizon || fabs(values[best]) > ALPHABETA_MOST;
  finding->count = walk->settings->every_move ? count : 0;
  memcpy(finding->moves, moves, (size_t)finding->count * sizeof *moves);
  memcpy(finding->values, values, (size_t)finding->count * sizeof *values);
}

bool search_alphabeta(const Search *search, const AlphaBeta *settings, Finding *finding) {
  const Game *game = search->game;
  GameFacts facts = game->type->facts(game);
  Walk walk = {.search = search,
               .settings = settings,
               .memoryless = facts.memoryless,
               .move_range = facts.move_range,
               .history = calloc(2 * (size_t)facts.move_range, sizeof *walk.history)};
  walk.lines = calloc((size_t)settings->depth + 1, (size_t)settings->depth * sizeof *walk.lines);
  if (!walk.history || !walk.lines) {
    free(walk.history);
    free(walk.lines);
    return error_set(search->error, ERROR_NO_MEMORY);
  }

  Move moves[GAME_MAX_CHOICES];
  int count = game->type->moves(game, moves);
  if (settings->random_ties) search_shuffle(search, moves, count);
  finding->move = moves[0];
  for (int depth = 1; depth <= settings->depth && !walk.stopped; depth++) {
    search_root(&walk, depth, moves, count, finding);
    if (settings->every_move ? !walk.met_horizon : finding->solved) break;
  }
  finding->nodes += walk.nodes;
  finding->table = walk.table.statistics;
  table_release(&walk.table);
  free(walk.history);
  free(walk.lines);
  return !walk.failed && search_finish(search);
}
