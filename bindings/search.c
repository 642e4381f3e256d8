/* The searches. golua/agents/search.lua checks what users give them;
 * scripts/types/search.lua lists the settings that are read here. */
#include <string.h>

#include "control.h"
#include "os/clock.h"
#include "search/montecarlo.h"
#include "search/simple.h"
#include "search/simulator.h"
#include "search_hooks.h"

enum { POSITION = 1, STREAM, SETTINGS, HOOKS, SECONDS, REPORT };
enum { MAX_MEGABYTES = 1 << 20 };

Search push_search(lua_State *L, Error *error) {
  Game *game = push_position(L, check_position(L, POSITION));
  return (Search){.game = game, .cancelled = &control_of(L)->interrupt->cancelled, .error = error};
}

size_t check_megabytes(lua_State *L, int arg) {
  int count = check_int(L, arg, 1, MAX_MEGABYTES);
  return (uint64_t)count << 20 > SIZE_MAX ? SIZE_MAX : (size_t)count << 20;
}

/* NULL, for the game's own, if the value at `index` is nil. */
static const double *read_weights(lua_State *L, int index, const Game *game, double *weights) {
  if (lua_isnoneornil(L, index)) return NULL;
  int count = game->type->facts(game).feature_count;
  check_list(L, index, count, count);
  for (int i = 0; i < count; i++) weights[i] = item_number(L, index, i + 1);
  return weights;
}

static AlphaBeta read_alphabeta(lua_State *L, const Game *game, double *weights) {
  push_field(L, SETTINGS, "weights");
  AlphaBeta settings = {.weights = read_weights(L, lua_gettop(L), game, weights)};
  settings.depth = field_int(L, SETTINGS, "depth", 1, SEARCH_MAX_DEPTH);
  settings.table = field_flag(L, SETTINGS, "table");
  settings.random_ties = field_flag(L, SETTINGS, "random_ties");
  settings.every_move = field_flag(L, SETTINGS, "every_move");
  return settings;
}

static MonteCarlo read_montecarlo(lua_State *L, MonteCarloKind kind) {
  MonteCarlo settings = {.kind = kind, .playouts = field_int(L, SETTINGS, "playouts", 1, INT_MAX)};
  settings.informed = field_flag(L, SETTINGS, "informed");
  if (kind == MC_AMAF) settings.alpha = field_number(L, SETTINGS, "alpha", 0, 1);
  if (kind >= MC_UCB) settings.exploration = field_number(L, SETTINGS, "c", 0, 1e6);
  if (kind != MC_TREE) return settings;
  settings.rave = field_number(L, SETTINGS, "rave", 0, 1e9);
  settings.prior_weight = field_number(L, SETTINGS, "prior_weight", 0, 1e6);
  settings.temperature = field_number(L, SETTINGS, "temperature", 1e-3, 1e3);
  settings.bias = field_number(L, SETTINGS, "bias", 0, 1e3);
  settings.expand = field_int(L, SETTINGS, "expand", 1, INT_MAX);
  settings.hunches = field_flag(L, SETTINGS, "hunches");
  return settings;
}

/* The first four are the MonteCarloKinds. */
static const char *const KINDS[] = {"montecarlo", "amaf",      "ucb",    "mcts",
                                    "mixed",      "alphabeta", "random", "greedy",
                                    "safety",     "average",   NULL};
enum { MIXED = MC_TREE + 1, ALPHABETA, RANDOM };

static bool run_search(lua_State *L, int kind, Search *search, Finding *finding) {
  if (kind >= RANDOM)
    return search_simple(search, (Simple){(kind - RANDOM) & 1, (kind - RANDOM) & 2}, finding);
  double weights[GAME_MAX_FEATURES];
  push_field(L, SETTINGS, "memory");
  search->memory = check_megabytes(L, lua_gettop(L));
  AlphaBeta reading = kind >= MIXED ? read_alphabeta(L, search->game, weights) : (AlphaBeta){0};
  if (kind == ALPHABETA) return search_alphabeta(search, &reading, finding);
  MonteCarlo sampling = read_montecarlo(L, kind == MIXED ? MC_PLAIN : (MonteCarloKind)kind);
  return kind == MIXED ? search_mixed(search, &sampling, &reading, finding)
                       : search_montecarlo(search, &sampling, finding);
}

static void push_table_statistics(lua_State *L, const TableStatistics *table) {
  lua_createtable(L, 0, 5);
  set_number(L, "lookups", (double)table->lookups);
  set_number(L, "hits", (double)table->hits);
  set_number(L, "stores", (double)table->stores);
  set_number(L, "collisions", (double)table->collisions);
  set_number(L, "entries", (double)table->entries);
}

static void push_finding(lua_State *L, const Game *game, const Finding *finding) {
  lua_createtable(L, 0, 10);
  push_move(L, game, finding->move);
  lua_setfield(L, -2, "move");
  set_number(L, "value", finding->value);
  push_values(L, game, finding->moves, finding->values, finding->count);
  lua_setfield(L, -2, "values");
  push_moves(L, game, finding->line, finding->line_length);
  lua_setfield(L, -2, "line");
  set_number(L, "nodes", (double)finding->nodes);
  set_number(L, "playouts", (double)finding->playouts);
  set_number(L, "depth", finding->depth);
  lua_pushboolean(L, finding->solved);
  lua_setfield(L, -2, "solved");
  push_table_statistics(L, &finding->table);
  lua_setfield(L, -2, "table");
}

static void charge(lua_State *L, uint64_t nodes) {
  control_charge(L, nodes < INT_MAX / 8 ? 100 + 4 * (int)nodes : INT_MAX / 2);
}

/* search(pos, rng, settings, hooks, seconds, report) gives the move, or with `report` a table. */
static int search(lua_State *L) {
  lua_settop(L, REPORT);
  luaL_checktype(L, SETTINGS, LUA_TTABLE);
  push_field(L, SETTINGS, "kind");
  int kind = luaL_checkoption(L, lua_gettop(L), NULL, KINDS);
  Error error;
  LuaHooks hooks;
  Search search = push_search(L, &error);
  luaL_argcheck(L, !search.game->type->over(search.game), POSITION, "the game is over");
  search.rng = check_rng(L, STREAM);
  if (!lua_isnil(L, SECONDS))
    search.deadline = os_wall_seconds() + check_number(L, SECONDS, 0, 1e12);
  push_field(L, SETTINGS, "guide");
  search.guide = test_shared(L, -1);
  hooks_attach(&hooks, L, HOOKS, STREAM, &search);
  luaL_checkstack(L, LUA_MINSTACK, NULL);

  Finding finding = {0};
  if (!run_search(L, kind, &search, &finding)) return raise_text(L, error.message);
  charge(L, finding.nodes);
  if (lua_toboolean(L, REPORT))
    push_finding(L, search.game, &finding);
  else
    push_move(L, search.game, finding.move);
  return 1;
}

static int playout(lua_State *L) {
  Rng *rng = check_rng(L, STREAM);
  Error error;
  Simulator simulator;
  Search search = push_search(L, &error);
  double result = 0;
  search.rng = rng;
  bool done = simulator_start(&simulator, &search, false, false) &&
              simulator_finish(&simulator, &result) && search_finish(&search);
  int length = simulator_length(&simulator);
  simulator_release(&simulator);
  if (!done) return raise_text(L, error.message);
  charge(L, (uint64_t)length);
  push_colour(L, leader_of((double[]){result, 1 - result}));
  lua_pushinteger(L, length);
  return 2;
}

static int evaluate(lua_State *L) {
  const Game *game = check_position(L, POSITION);
  double weights[GAME_MAX_FEATURES], value = 0;
  Error error;
  if (!search_evaluate(game, read_weights(L, 2, game, weights), &value, &error))
    return raise_text(L, error.message);
  push_points(L, value);
  return 1;
}

void bind_search(lua_State *L) {
  static const luaL_Reg methods[] = {{"playout", playout}, {NULL, NULL}};
  static const luaL_Reg functions[] = {{"search", search}, {"evaluate", evaluate}, {NULL, NULL}};
  add_methods(L, POSITION_TYPE, methods);
  luaL_setfuncs(L, functions, 0);
}
