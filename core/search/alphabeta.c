#include "search/alphabeta.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "search/table.h"

const Option alphabeta_options[] = {
    {OPTION(AlphaBeta, depth, OPTION_INTEGER), OPTION_NO_DEFAULT, 1, SEARCH_MAX_DEPTH,
     "moves ahead; 4, or as many as a time allows"},
    {OPTION(AlphaBeta, table, OPTION_FLAG), true, .help = "use a transposition table"},
    {OPTION(AlphaBeta, random_ties, OPTION_FLAG), false,
     .help = "choose at random among equal moves"},
    {0},
};

/* One search in progress. */
typedef struct {
  const Search *search;
  const AlphaBeta *settings;
  Transpositions table;
  bool memoryless; /* neither the rules nor the evaluation can depend on the way to a position */
  int move_range;
  uint32_t *history; /* the history heuristic (Schaeffer 1989), by colour and move */
  Move *lines;       /* by ply, `settings->depth` each: the best play found from there */
  uint8_t lengths[SEARCH_MAX_DEPTH + 1];
  uint64_t nodes;
  bool reached_horizon; /* this iteration has evaluated an unfinished game */
  bool failed, stopped;
  Prediction *leaf; /* a model's; it is too large for every level of the recursion to have one */
} Negamax;

/* Within the search a win lies at the very top of the doubles, so that evaluations of any size keep
 * their order below it. It loses WIN_STEP for each move. */
static const double WIN = DBL_MAX, WIN_STEP = 0x1p971;
static const double MOST = DBL_MAX - (SEARCH_MAX_DEPTH + 1) * 0x1p971;

static double as_reported(double value) {
  if (fabs(value) > MOST) return copysign(ALPHABETA_WIN - (WIN - fabs(value)) / WIN_STEP, value);
  return fmax(-ALPHABETA_MOST, fmin(value, ALPHABETA_MOST));
}

bool search_evaluate(const Game *game, const double *weights, double *value, Error *error) {
  double amounts[GAME_MAX_FEATURES];
  if (!game->type->measure(game, amounts, error)) return false;
  GameInfo info = game->type->info(game);
  *value = 0;
  for (int i = 0; i < info.feature_count; i++)
    *value += amounts[i] * (weights ? weights[i] : info.features[i].weight);
  return true;
}

static double fail(Negamax *state) {
  state->failed = state->stopped = true;
  return 0;
}

static bool find_value(Negamax *state, double *value) {
  const Search *search = state->search;
  if (search->hooks.has[HOOK_EVALUATE])
    return search_ask(search, &(HookCall){HOOK_EVALUATE, .values = value});
  if (!search->value_model)
    return search_evaluate(search->game, state->settings->weights, value, search->error);
  Prediction *prediction = state->leaf;
  if (!evaluator_predict(search->value_model, search->game, prediction, search->error))
    return false;
  *value = prediction->value;
  return true;
}

static double evaluate(Negamax *state) {
  double value = 0;
  state->reached_horizon = true;
  if (!find_value(state, &value)) return fail(state);
  return fmax(-MOST, fmin(value, MOST));
}

/* The principal variation from `ply` becomes this move, followed by the variation below it. */
static void adopt_line(Negamax *state, int ply, Move move) {
  Move *line = state->lines + (size_t)ply * (size_t)state->settings->depth;
  line[0] = move;
  memcpy(line + 1, line + state->settings->depth, state->lengths[ply + 1] * sizeof *line);
  state->lengths[ply] = (uint8_t)(state->lengths[ply + 1] + 1);
}

static double negamax(Negamax *state, int depth, int ply, double alpha, double beta);

/* A move's value for its mover, who may have the next turn too. */
static double try_move(Negamax *state, Move move, int depth, int ply, double alpha, double beta) {
  Game *game = state->search->game;
  Colour mover = game->type->to_play(game);
  state->stopped |= search_must_stop(state->search);
  if (state->stopped) return 0;
  if (!search_play(state->search, move)) return fail(state);
  state->nodes++;
  state->lengths[ply + 1] = 0;
  double value = 0;
  if (game->type->over(game)) {
    Colour winner = game_winner(game);
    if (winner != NOBODY) value = (winner == mover ? 1 : -1) * (WIN - (ply + 1) * WIN_STEP);
  } else if (game->type->to_play(game) == mover) {
    value = negamax(state, depth - 1, ply + 1, alpha, beta);
  } else {
    value = 0 - negamax(state, depth - 1, ply + 1, -beta, -alpha);
  }
  game->type->undo(game);
  return value;
}

/* Brings the likeliest of the remaining moves to the front of them. */
static void bring_forward(Move *moves, int count, const uint32_t *history, int table_move) {
  int best = 0;
  for (int i = 1; i < count && moves[best] != table_move; i++)
    if (moves[i] == table_move || history[moves[i]] > history[moves[best]]) best = i;
  Move chosen = moves[best];
  moves[best] = moves[0];
  moves[0] = chosen;
}

/* Whether an entry's value can stand in for a search. It must come from a search to the same depth
 * and at the same distance from the root, which fixes the distance to a win and to the limit on
 * moves, in a game where the way to a position makes no difference. Any other entry only suggests
 * a move to try first. */
static bool can_reuse(const Negamax *state, const Transposition *known, int depth, int ply,
                      double alpha, double beta) {
  if (!known || !state->memoryless || known->depth != depth || known->ply != ply) return false;
  /* A value within the window may be on the best line, and is searched again for its moves. */
  return (known->bound != BOUND_UPPER && known->value >= beta) ||
         (known->bound != BOUND_LOWER && known->value <= alpha);
}

static Bound bound_of(double value, double alpha, double beta) {
  if (value >= beta) return BOUND_LOWER;
  return value <= alpha ? BOUND_UPPER : BOUND_EXACT;
}

static double negamax(Negamax *state, int depth, int ply, double alpha, double beta) {
  if (depth == 0) return evaluate(state);
  const Game *game = state->search->game;
  Transposition entry = {.value = -INFINITY, .depth = (uint8_t)depth, .ply = (uint8_t)ply};
  int table_move = -1;
  if (state->settings->table) {
    entry.hash = game->type->hash(game);
    const Transposition *known = table_find(&state->table, entry.hash);
    if (can_reuse(state, known, depth, ply, alpha, beta)) return known->value;
    if (known) table_move = known->best;
  }

  Move moves[GAME_MAX_CHOICES];
  int count = game->type->moves(game, moves);
  uint32_t *history =
      state->history + (size_t)game->type->to_play(game) * (size_t)state->move_range;
  for (int i = 0; i < count && entry.value < beta; i++) {
    bring_forward(moves + i, count - i, history, table_move);
    double value = try_move(state, moves[i], depth, ply, fmax(alpha, entry.value), beta);
    if (state->stopped) return 0;
    if (value <= entry.value) continue;
    entry.value = value;
    entry.best = moves[i];
    if (value > alpha && value < beta) adopt_line(state, ply, moves[i]);
  }
  if (entry.value >= beta) history[entry.best] += (uint32_t)(depth * depth);
  entry.bound = (uint8_t)bound_of(entry.value, alpha, beta);
  if (!state->settings->table || table_store(&state->table, state->search->memory, entry))
    return entry.value;
  error_no_memory(state->search->error);
  return fail(state);
}

/* One iteration of the deepening. The previous iteration's best move is tried first, but a tie goes
 * to the earliest move in the list.
 */
static void search_root(Negamax *state, int depth, const Move *moves, int count,
                        SearchResult *found) {
  double values[GAME_MAX_CHOICES];
  int first = 0;
  while (first < count - 1 && moves[first] != found->move) first++;
  int best = first;
  state->reached_horizon = false;
  values[first] = try_move(state, moves[first], depth, 0, -INFINITY, INFINITY);
  adopt_line(state, 0, moves[first]);
  for (int i = 0; i < count && !state->stopped; i++) {
    if (i == first) continue;
    double to_beat = i < best ? nextafter(values[best], -INFINITY) : values[best];
    double alpha = state->settings->every_move ? -INFINITY : to_beat;
    values[i] = try_move(state, moves[i], depth, 0, alpha, INFINITY);
    if (values[i] <= to_beat) continue;
    best = i;
    adopt_line(state, 0, moves[i]);
  }
  if (state->stopped) return;

  found->move = moves[best];
  found->value = as_reported(values[best]);
  found->depth = depth;
  found->line_length = state->lengths[0];
  memcpy(found->line, state->lines, state->lengths[0] * sizeof *moves);
  found->solved = !state->reached_horizon || fabs(values[best]) > MOST;
  found->count = state->settings->every_move ? count : 0;
  memcpy(found->moves, moves, (size_t)found->count * sizeof *moves);
  memcpy(found->values, values, (size_t)found->count * sizeof *values);
  for (int i = 0; i < found->count; i++) found->values[i] = as_reported(found->values[i]);
}

bool search_alphabeta(const Search *search, const AlphaBeta *settings, SearchResult *found) {
  const Game *game = search->game;
  GameInfo info = game->type->info(game);
  Prediction leaf;
  Negamax state = {.search = search,
                   .leaf = &leaf,
                   .settings = settings,
                   .memoryless = info.memoryless && !search->hooks.has[HOOK_EVALUATE],
                   .move_range = info.move_range,
                   .history = calloc(2 * (size_t)info.move_range, sizeof *state.history)};
  state.lines = calloc((size_t)settings->depth + 1, (size_t)settings->depth * sizeof *state.lines);
  if (!state.history || !state.lines) {
    free(state.history);
    free(state.lines);
    return error_no_memory(search->error);
  }

  Move moves[GAME_MAX_CHOICES];
  int count = game->type->moves(game, moves);
  if (settings->random_ties) search_shuffle(search, moves, count);
  found->move = moves[0];
  for (int depth = 1; depth <= settings->depth && !state.stopped; depth++) {
    search_root(&state, depth, moves, count, found);
    if (settings->every_move ? !state.reached_horizon : found->solved) break;
  }
  found->nodes += state.nodes;
  found->table = state.table.statistics;
  table_release(&state.table);
  free(state.history);
  free(state.lines);
  return !state.failed && search_finish(search);
}
