/* golua.Tree: a PUCT search's tree, which its player keeps between moves. golua/agents/puct.lua
 * checks what users give it, and scripts/types/search.lua lists the settings that are read here. */
#include "search/puct.h"

#include "bindings/base/parts.h"
#include "bindings/base/rng.h"
#include "bindings/games/lua_game.h"
#include "bindings/games/position.h"
#include "bindings/models/evaluator.h"
#include "bindings/search/hooks.h"
#include "bindings/search/search.h"
#include "os/clock.h"
#include "os/pool.h"
#include "search/puct_ending.h"

#define TREE_TYPE "golua.Tree"

typedef struct {
  PuctTree tree;
  const GameType *game; /* of its last search */
  bool busy;            /* the code of a game in Lua runs during a search, and must not reach it */
} LuaTree;

static int create(lua_State *L) {
  LuaTree *self = lua_newuserdatauv(L, sizeof *self, 0);
  *self = (LuaTree){0};
  luaL_setmetatable(L, TREE_TYPE);
  return 1;
}

static LuaTree *check_tree(lua_State *L, int arg) {
  LuaTree *self = luaL_checkudata(L, arg, TREE_TYPE);
  luaL_argcheck(L, !self->busy, arg, "the tree is in use");
  return self;
}

static int clear(lua_State *L) {
  puct_tree_release(&check_tree(L, 1)->tree);
  return 0;
}

static const Evaluator *check_model(lua_State *L, int arg, const Game *game) {
  const Evaluator *evaluator = opt_evaluator(L, arg, game);
  luaL_argcheck(L, evaluator && !evaluator->model->type->given_inputs, arg,
                "must be a model that needs no inputs from Lua");
  return evaluator;
}

enum { POSITION = 1, STREAM, SETTINGS, TREE, SECONDS, REPORT };

/* Reads the list of moves on top of the stack. */
static void read_avoided(lua_State *L, const Game *game, Puct *settings) {
  int list = lua_gettop(L), count = check_list(L, list, 0, GAME_MAX_CHOICES);
  Move *moves = push_scratch(L, (size_t)count + 1, sizeof *moves);
  for (int i = 0; i < count; i++) {
    lua_rawgeti(L, list, i + 1);
    if (!game->type->parse_move(game, check_text(L, lua_gettop(L)), &moves[i]))
      luaL_error(L, "'%s' is no move to avoid", lua_tostring(L, -1));
    lua_pop(L, 1);
  }
  settings->avoided = moves;
  settings->avoided_count = count;
}

static Puct read_settings(lua_State *L, const Search *search, LuaModel *in_lua) {
  const Game *game = search->game;
  Puct settings = {0};
  bool hooked = push_field(L, SETTINGS, "hooks") == LUA_TTABLE;
  if (hooked) {
    settings.evaluator = hooks_as_model(in_lua, L, lua_gettop(L), STREAM, search);
  } else {
    push_field(L, SETTINGS, "model");
    settings.evaluator = check_model(L, lua_gettop(L), game);
  }
  settings.visits = field_int(L, SETTINGS, "visits", 1, 2000000000);
  settings.batch = field_int(L, SETTINGS, "batch", 1, PUCT_MAX_BATCH);
  settings.threads = field_int(L, SETTINGS, "threads", 1, POOL_MAX_WORKERS);
  settings.exploration = field_number(L, SETTINGS, "c", 0, 1e3);
  settings.reduction = field_number(L, SETTINGS, "fpu", 0, 1e3);
  settings.temperature = field_number(L, SETTINGS, "temperature", 1e-3, 1e3);
  settings.point = field_number(L, SETTINGS, "point", 0, 1);
  settings.reuse = field_flag(L, SETTINGS, "reuse");
  settings.stop_early = field_flag(L, SETTINGS, "stop_early");
  settings.resume = field_flag(L, SETTINGS, "resume");
  settings.partial = field_flag(L, SETTINGS, "partial");
  settings.friendly = field_flag(L, SETTINGS, "friendly");
  if (push_field(L, SETTINGS, "avoid") != LUA_TNIL) read_avoided(L, game, &settings);
  if (hooked || lua_game_of(game)) settings.threads = 1;
  return settings;
}

/* What a tree holds, for people. It is copied out before anything is allocated, since allocating
 * can run a finaliser, and that could change the tree. */
typedef struct {
  int count, cells;
  PuctCandidate candidates[GAME_MAX_CHOICES];
  double ownership[GAME_MAX_CELLS];
} Analysis;

static void read_analysis(const PuctTree *tree, const Game *game, Analysis *analysis) {
  GameInfo info = game->type->info(game);
  analysis->count = puct_list_candidates(tree, analysis->candidates);
  analysis->cells = tree->forecasts > 0 ? info.columns * info.rows : 0;
  for (int cell = 0; cell < analysis->cells; cell++)
    analysis->ownership[cell] = tree->forecast.for_black[cell] / (double)tree->forecasts;
}

static void push_candidate(lua_State *L, const Game *game, const PuctCandidate *candidate) {
  lua_createtable(L, 0, 8);
  push_move(L, game, candidate->line[0]);
  lua_setfield(L, -2, "move");
  set_number(L, "visits", candidate->visits);
  set_number(L, "merit", candidate->merit);
  set_number(L, "prior", candidate->prior);
  set_number(L, "win_rate", (1 + candidate->mean.result) / 2);
  set_number(L, "score", candidate->mean.lead);
  push_moves(L, game, candidate->line, candidate->line_length);
  lua_setfield(L, -2, "line");
}

/* Sets fields of the table on top of the stack. */
static void set_analysis(lua_State *L, const Game *game, const Analysis *analysis) {
  lua_createtable(L, analysis->count, 0);
  for (int i = 0; i < analysis->count; i++) {
    push_candidate(L, game, &analysis->candidates[i]);
    lua_rawseti(L, -2, i + 1);
  }
  lua_setfield(L, -2, "candidates");
  lua_createtable(L, analysis->cells, 0);
  for (int cell = 0; cell < analysis->cells; cell++) {
    lua_pushnumber(L, analysis->ownership[cell]);
    lua_rawseti(L, -2, cell + 1);
  }
  lua_setfield(L, -2, "ownership");
}

/* puct(pos, rng, settings, tree, seconds, report) gives what was found, and whether the game
 * continues that of the tree's last search. Without `report` that is just the move and its value.
 * A partial search adds its `candidates`, and any `ownership` by cell; those are Black's figures.
 */
static int puct(lua_State *L) {
  lua_settop(L, REPORT);
  luaL_checktype(L, SETTINGS, LUA_TTABLE);
  Error error;
  Search search = push_search(L, &error);
  const Game *game = search.game;
  luaL_argcheck(L, !game->type->over(game), POSITION, "the game is over");
  lua_game_remember(search.game);
  search.rng = check_rng(L, STREAM);
  if (!lua_isnil(L, SECONDS))
    search.deadline = os_wall_seconds() + check_number(L, SECONDS, 0, 1e12);
  push_field(L, SETTINGS, "memory");
  search.memory = check_megabytes(L, lua_gettop(L));
  LuaModel in_lua;
  Puct settings = read_settings(L, &search, &in_lua);
  Analysis *analysis = settings.partial ? push_scratch(L, 1, sizeof *analysis) : NULL;
  luaL_checkstack(L, LUA_MINSTACK, NULL);

  LuaTree *self = check_tree(L, TREE);
  if (self->game != game->type) puct_tree_release(&self->tree);
  self->game = game->type;
  PuctResult result;
  self->busy = true;
  bool done = search_puct(&search, &settings, &self->tree, &result);
  self->busy = false;
  if (!done) return raise_error(L, &error);
  if (analysis) read_analysis(&self->tree, game, analysis);

  charge_search(L, 100 * result.found.nodes);
  lua_createtable(L, 0, 8);
  push_move(L, game, result.found.move);
  lua_setfield(L, -2, "move");
  set_number(L, "value", result.found.value);
  if (lua_toboolean(L, REPORT)) {
    push_values(L, game, result.found.moves, result.found.values, result.found.count);
    lua_setfield(L, -2, "values");
    push_moves(L, game, result.found.line, result.found.line_length);
    lua_setfield(L, -2, "line");
    set_number(L, "nodes", (double)result.found.nodes);
    set_number(L, "visits", result.visits);
    set_number(L, "lead", result.lead);
    lua_pushboolean(L, result.found.solved);
    lua_setfield(L, -2, "solved");
  }
  if (analysis) set_analysis(L, game, analysis);
  lua_pushboolean(L, result.continues);
  return 2;
}

/* claim_dead(pos, evaluator, colour) gives a list of points, or nothing if the model has no
 * ownership. */
static int claim_dead(lua_State *L) {
  lua_settop(L, 3);
  Error error;
  Search search = push_search(L, &error);
  const Evaluator *evaluator = check_model(L, 2, search.game);
  if (!(evaluator->model->type->heads & MODEL_OWNERSHIP)) return 0;
  DeadClaim claim;
  if (!puct_claim_dead(&search, evaluator, check_colour(L, 3), &claim))
    return raise_error(L, &error);
  push_moves(L, search.game, claim.dead, claim.count);
  return 1;
}

void bind_puct(lua_State *L) {
  static const luaL_Reg metamethods[] = {{"__gc", clear}, {NULL, NULL}};
  static const luaL_Reg methods[] = {{"clear", clear}, {NULL, NULL}};
  static const luaL_Reg functions[] = {
      {"tree", create}, {"puct", puct}, {"claim_dead", claim_dead}, {NULL, NULL}};
  define_type(L, TREE_TYPE, metamethods, methods);
  luaL_setfuncs(L, functions, 0);
}
