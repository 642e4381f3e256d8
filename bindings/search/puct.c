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
  if (hooked || lua_game_of(game)) settings.threads = 1;
  return settings;
}

/* puct(pos, rng, settings, tree, seconds, report) gives what was found, and whether the game
 * continues that of the tree's last search. Without `report` that is just the move and its value.
 */
static int puct(lua_State *L) {
  lua_settop(L, REPORT);
  luaL_checktype(L, SETTINGS, LUA_TTABLE);
  Error error;
  Search search = push_search(L, &error);
  const Game *game = search.game;
  luaL_argcheck(L, !game->type->over(game), POSITION, "the game is over");
  search.rng = check_rng(L, STREAM);
  if (!lua_isnil(L, SECONDS))
    search.deadline = os_wall_seconds() + check_number(L, SECONDS, 0, 1e12);
  push_field(L, SETTINGS, "memory");
  search.memory = check_megabytes(L, lua_gettop(L));
  LuaModel in_lua;
  Puct settings = read_settings(L, &search, &in_lua);
  luaL_checkstack(L, LUA_MINSTACK, NULL);

  LuaTree *self = check_tree(L, TREE);
  if (self->game != game->type) puct_tree_release(&self->tree);
  self->game = game->type;
  PuctResult result;
  self->busy = true;
  bool done = search_puct(&search, &settings, &self->tree, &result);
  self->busy = false;
  if (!done) return raise_error(L, &error);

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
