#include "bindings/search/search.h"

#include "bindings/base/control.h"
#include "bindings/base/options.h"
#include "bindings/base/parts.h"
#include "bindings/base/rng.h"
#include "bindings/games/lua_game.h"
#include "bindings/games/position.h"
#include "bindings/models/evaluator.h"
#include "bindings/search/hooks.h"
#include "os/clock.h"
#include "search/montecarlo.h"
#include "search/simple.h"
#include "search/solve.h"

enum { MAX_MEGABYTES = 1 << 20 };

Search push_search(lua_State *L, Error *error) {
  Game *game = push_position(L, check_position(L, POSITION));
  return (Search){.game = game, .cancelled = &control_of(L)->interrupt->cancelled, .error = error};
}

/* A number of megabytes, in bytes. */
static size_t check_megabytes(lua_State *L, int arg) {
  int count = check_int(L, arg, 1, MAX_MEGABYTES);
  return (uint64_t)count << 20 > SIZE_MAX ? SIZE_MAX : (size_t)count << 20;
}

Search push_move_search(lua_State *L, Error *error) {
  lua_settop(L, REPORT);
  Search search = push_search(L, error);
  luaL_argcheck(L, !search.game->type->over(search.game), POSITION, "the game is over");
  if (lua_game_of(search.game)) lua_game_of(search.game)->remembers = true;
  search.rng = check_rng(L, STREAM);
  luaL_checktype(L, SETTINGS, LUA_TTABLE);
  if (push_field(L, SETTINGS, "memory") != LUA_TNIL)
    search.memory = check_megabytes(L, lua_gettop(L));
  if (!lua_isnil(L, SECONDS))
    search.deadline = os_wall_seconds() + check_number(L, SECONDS, 0, 1e12);
  return search;
}

/* NULL, for the game's own, if the value at `index` is nil. */
static const double *read_weights(lua_State *L, int index, const Game *game, double *weights) {
  if (lua_isnoneornil(L, index)) return NULL;
  read_numbers(L, index, game->type->info(game).feature_count, weights);
  return weights;
}

static AlphaBeta read_alphabeta(lua_State *L, const Game *game, double *weights) {
  push_field(L, SETTINGS, "weights");
  AlphaBeta settings = {.weights = read_weights(L, lua_gettop(L), game, weights)};
  read_options(L, SETTINGS, alphabeta_options, &settings, false);
  settings.every_move = field_flag(L, SETTINGS, "every_move");
  return settings;
}

static MonteCarlo read_montecarlo(lua_State *L, MonteCarloKind kind) {
  const Option *own[] = {[MC_AMAF] = amaf_options, [MC_UCB] = ucb_options, [MC_UCT] = uct_options};
  MonteCarlo settings = {.kind = kind, .informed = field_flag(L, SETTINGS, "informed")};
  settings.game_priors = kind == MC_UCT && field_flag(L, SETTINGS, "game_priors");
  read_options(L, SETTINGS, montecarlo_options, &settings, false);
  read_options(L, SETTINGS, own[kind], &settings, false);
  return settings;
}

/* The list of searches, which golua/agents/searches.lua offers to users. It begins with those that
 * are a MonteCarloKind. */
enum { RANDOM = MC_UCT + 1, GREEDY, SAFETY, AVERAGE, ALPHABETA, MIXED };
static const char *const SEARCHES[] = {[MC_PLAIN] = "montecarlo",
                                       [MC_AMAF] = "amaf",
                                       [MC_UCB] = "ucb",
                                       [MC_UCT] = "mcts",
                                       [RANDOM] = "random",
                                       [GREEDY] = "greedy",
                                       [SAFETY] = "safety",
                                       [AVERAGE] = "average",
                                       [ALPHABETA] = "alphabeta",
                                       [MIXED] = "mixed",
                                       NULL};

/* Reads the settings of the search that they name, and runs it. */
static bool run(lua_State *L, const Search *search, SearchResult *found) {
  push_field(L, SETTINGS, "kind");
  int kind = luaL_checkoption(L, lua_gettop(L), NULL, SEARCHES);
  double weights[GAME_MAX_FEATURES];
  AlphaBeta alphabeta;
  MonteCarlo montecarlo;
  switch (kind) {
  case RANDOM: return search_simple(search, false, false, found);
  case GREEDY: return search_simple(search, true, false, found);
  case SAFETY: return search_simple(search, false, true, found);
  case AVERAGE: return search_simple(search, true, true, found);
  case ALPHABETA:
    alphabeta = read_alphabeta(L, search->game, weights);
    return search_alphabeta(search, &alphabeta, found);
  case MIXED:
    alphabeta = read_alphabeta(L, search->game, weights);
    montecarlo = read_montecarlo(L, MC_PLAIN);
    return search_mixed(search, &montecarlo, &alphabeta, found);
  default:
    montecarlo = read_montecarlo(L, (MonteCarloKind)kind);
    return search_montecarlo(search, &montecarlo, found);
  }
}

/* The model in a setting, which must have this head; NULL if there is none. */
static Evaluator *read_model(lua_State *L, const char *name, unsigned head, const Game *game) {
  push_field(L, SETTINGS, name);
  Evaluator *evaluator = opt_evaluator(L, lua_gettop(L), game);
  if (evaluator && !(evaluator->model->type->heads & head))
    luaL_error(L, "a %s model cannot be the %s", evaluator->model->type->name, name);
  return evaluator;
}

static bool read_goal(lua_State *L, const Game *game, Move *goal) {
  if (push_field(L, SETTINGS, "goal") == LUA_TNIL) return false;
  const char *place = check_text(L, lua_gettop(L));
  if (!game->type->parse_move(game, place, goal)) luaL_error(L, "the goal '%s' is no place", place);
  return true;
}

void push_found(lua_State *L, const Game *game, const SearchResult *found, bool report) {
  lua_createtable(L, 0, 10);
  set_move(L, "move", game, found->move);
  set_number(L, "value", found->value);
  if (!report) return;
  push_values(L, game, found->moves, found->values, found->count);
  lua_setfield(L, -2, "values");
  set_moves(L, "line", game, found->line, found->line_length);
  set_number(L, "nodes", (double)found->nodes);
  set_flag(L, "solved", found->solved);
}

static void push_report(lua_State *L, const Game *game, const SearchResult *found) {
  push_found(L, game, found, true);
  set_number(L, "playouts", (double)found->playouts);
  set_number(L, "depth", found->depth);
  lua_createtable(L, 0, 5);
  set_number(L, "lookups", (double)found->table.lookups);
  set_number(L, "hits", (double)found->table.hits);
  set_number(L, "stores", (double)found->table.stores);
  set_number(L, "collisions", (double)found->table.collisions);
  set_number(L, "entries", (double)found->table.entries);
  lua_setfield(L, -2, "table");
}

void charge_search(lua_State *L, uint64_t nodes) { control_charge(L, 100 + 4 * (double)nodes); }

/* search(pos, rng, settings, hooks, seconds, report) gives the move, or with `report` a table. */
static int search(lua_State *L) {
  Error error;
  LuaHooks hooks;
  Search search = push_move_search(L, &error);
  search.policy_model = read_model(L, "policy_model", MODEL_LOGITS, search.game);
  search.value_model = read_model(L, "value_model", MODEL_VALUE, search.game);
  Move goal = 0;
  if (read_goal(L, search.game, &goal)) search.goal = &goal;
  search.hooks = hooks_read(&hooks, L, OWN, STREAM, search.game);
  luaL_checkstack(L, LUA_MINSTACK, NULL);

  SearchResult found = {0};
  if (!run(L, &search, &found)) return raise_error(L, &error);
  charge_search(L, (search.value_model ? 10 : 1) * found.nodes);
  if (lua_toboolean(L, REPORT))
    push_report(L, search.game, &found);
  else
    push_move(L, search.game, found.move);
  return 1;
}

/* Pushes the moves of a Playout, which is given as a light userdata. */
static int list_turns(lua_State *L) {
  const Playout *playout = lua_touserdata(L, 1);
  const Turn *turns = (const Turn *)playout->turns.bytes;
  push_move_names(L, playout->search->game);
  lua_createtable(L, playout_length(playout), 0);
  for (int i = 0; i < playout_length(playout); i++) {
    push_known_move(L, 2, playout->search->game, turns[i].move);
    lua_rawseti(L, -2, i + 1);
  }
  return 1;
}

/* play_out(pos, rng, informed) gives the winner, and the moves. */
static int play_out(lua_State *L) {
  Rng *rng = check_rng(L, STREAM);
  bool informed = lua_toboolean(L, SETTINGS);
  Error error;
  Playout playout;
  Search search = push_search(L, &error);
  double result = 0;
  search.rng = rng;
  bool done = playout_open(&playout, &search, informed, false) &&
              playout_finish(&playout, &result) && search_finish(&search);
  lua_pushcfunction(L, list_turns);
  lua_pushlightuserdata(L, &playout);
  bool listed = done && lua_pcall(L, 1, 1, 0) == LUA_OK;
  int length = playout_length(&playout);
  playout_release(&playout);
  if (!listed) return done ? raise_no_memory(L) : raise_error(L, &error);
  charge_search(L, (uint64_t)length);
  push_colour(L, leader_of((double[]){result, 1 - result}));
  lua_insert(L, -2);
  return 2;
}

static int evaluate(lua_State *L) {
  const Game *game = check_position(L, POSITION);
  double weights[GAME_MAX_FEATURES], value = 0;
  Error error;
  if (!search_evaluate(game, read_weights(L, 2, game, weights), &value, &error))
    return raise_error(L, &error);
  push_points(L, value);
  return 1;
}

/* solve(pos, megabytes, strict) gives the solution, and the position at the end of its line. */
static int solve(lua_State *L) {
  lua_settop(L, 3);
  Error error;
  Search search = push_search(L, &error);
  search.memory = check_megabytes(L, 2);
  luaL_argcheck(L, search.game->type->info(search.game).memoryless, 1,
                "its hash must decide its future");
  Game *strict = lua_isnil(L, 3) ? NULL : push_position(L, check_position(L, 3));
  Solution solution;
  bool solved = search_solve(&search, strict, &solution);
  /* One that fails has filled its memory first. */
  charge_search(L, solved ? 10 * (uint64_t)solution.states : search.memory / 8);
  if (!solved) return raise_error(L, &error);
  lua_createtable(L, 0, 3);
  set_text(L, "winner", solution.winner == NOBODY ? "none" : colour_name(solution.winner));
  set_number(L, "states", solution.states);
  lua_createtable(L, 0, 2);
  for (Colour colour = BLACK; colour <= WHITE; colour++)
    set_flag(L, colour_name(colour), solution.endless[colour]);
  lua_setfield(L, -2, "endless");
  lua_insert(L, -2);
  return 2;
}

void bind_search(lua_State *L) {
  static const luaL_Reg functions[] = {{"search", search},
                                       {"play_out", play_out},
                                       {"evaluate", evaluate},
                                       {"solve", solve},
                                       {NULL, NULL}};
  luaL_setfuncs(L, functions, 0);
  set_options(L, "alphabeta_options", alphabeta_options);
  set_options(L, "montecarlo_options", montecarlo_options);
  set_options(L, "amaf_options", amaf_options);
  set_options(L, "ucb_options", ucb_options);
  set_options(L, "uct_options", uct_options);
}
