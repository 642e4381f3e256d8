/* golua.Tree: a PUCT search's tree, which its player keeps between moves. golua/agents/puct.lua
 * checks what users give it, and scripts/types/search.lua lists the settings that are read here. */
#include "search/puct.h"

#include "bindings/base/options.h"
#include "bindings/base/parts.h"
#include "bindings/games/lua_game.h"
#include "bindings/games/position.h"
#include "bindings/models/evaluator.h"
#include "bindings/search/hooks.h"
#include "bindings/search/search.h"
#include "search/puct_ending.h"

#define TREE_TYPE "golua.Tree"

typedef struct {
  PuctTree tree;
  const GameType *game; /* of its last search */
} LuaTree;

static int create(lua_State *L) {
  *(LuaTree *)lua_newuserdatauv(L, sizeof(LuaTree), 0) = (LuaTree){0};
  luaL_setmetatable(L, TREE_TYPE);
  return 1;
}

static int clear(lua_State *L) {
  LuaTree *self = luaL_checkudata(L, 1, TREE_TYPE);
  puct_tree_release(&self->tree);
  return 0;
}

static void swap(LuaTree *one, LuaTree *other) {
  LuaTree moved = *one;
  *one = *other;
  *other = moved;
}

static const Evaluator *check_model(lua_State *L, int arg, const Game *game) {
  const Evaluator *evaluator = opt_evaluator(L, arg, game);
  luaL_argcheck(L, evaluator, arg, "must be a model");
  return evaluator;
}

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

static Puct read_settings(lua_State *L, const Game *game, LuaModel *in_lua) {
  Puct settings = {0};
  bool hooked = push_field(L, SETTINGS, "hooks") == LUA_TTABLE;
  if (hooked) {
    settings.evaluator = hooks_as_model(in_lua, L, lua_gettop(L), STREAM, game);
  } else {
    push_field(L, SETTINGS, "model");
    settings.evaluator = check_model(L, lua_gettop(L), game);
  }
  read_options(L, SETTINGS, puct_options, &settings, false);
  settings.resume = field_flag(L, SETTINGS, "resume");
  settings.partial = field_flag(L, SETTINGS, "partial");
  settings.friendly = field_flag(L, SETTINGS, "friendly");
  if (push_field(L, SETTINGS, "avoid") != LUA_TNIL) read_avoided(L, game, &settings);
  if (hooked || lua_game_of(game)) settings.threads = 1;
  return settings;
}

/* What the tree knows of one move at its root. One that has not been tried has the root's mean. */
static void push_candidate(lua_State *L, const Game *game, const PuctTree *tree, const Edge *edge) {
  enum { LONGEST_LINE = 30 };
  const Node *root = puct_node(tree, 0), *node = puct_node(tree, edge->child);
  Move line[LONGEST_LINE];
  lua_createtable(L, 0, 8);
  set_move(L, "move", game, edge->move);
  set_number(L, "visits", node == root ? 0 : node->visits);
  set_number(L, "merit", puct_tree_merit(tree, root, edge));
  set_number(L, "prior", edge->prior);
  set_number(L, "win_rate", (1 + node->mean.result) / 2);
  if (tree->forecasts > 0) set_number(L, "score", node->mean.lead);
  set_moves(L, "line", game, line, puct_tree_line(tree, edge, line, LONGEST_LINE));
}

/* Sets fields of the table on top of the stack. */
static void set_analysis(lua_State *L, const Game *game, const PuctTree *tree) {
  const Node *root = puct_node(tree, 0);
  lua_createtable(L, root->count, 0);
  for (int i = 0, count = 0; i < root->count; i++) {
    if (root->edges[i].excluded) continue;
    push_candidate(L, game, tree, &root->edges[i]);
    lua_rawseti(L, -2, ++count);
  }
  lua_setfield(L, -2, "candidates");
  GameInfo info = game->type->info(game);
  double ownership[GAME_MAX_CELLS];
  int cells = tree->forecasts > 0 ? info.columns * info.rows : 0;
  for (int cell = 0; cell < cells; cell++)
    ownership[cell] = tree->forecast.for_black[cell] / (double)tree->forecasts;
  push_numbers(L, ownership, cells);
  lua_setfield(L, -2, "ownership");
}

/* puct(pos, rng, settings, tree, seconds, report) gives what was found, and whether the game
 * continues that of the tree's last search. Without `report` that is just the move and its figures.
 * A partial search adds its `candidates`, and any `ownership` by cell; those are Black's figures.
 * Only a model that forecasts ownership gives the candidates a `score`.
 * Without a tree, it grows one for this call alone. */
static int puct(lua_State *L) {
  Error error;
  Search search = push_move_search(L, &error);
  const Game *game = search.game;
  LuaModel in_lua;
  Puct settings = read_settings(L, game, &in_lua);
  luaL_checkstack(L, LUA_MINSTACK, NULL);

  /* Users' code and finalisers may run during a search, so it borrows the tree into a userdata that
   * they cannot reach. */
  LuaTree *kept = lua_isnil(L, OWN) ? NULL : luaL_checkudata(L, OWN, TREE_TYPE);
  create(L);
  LuaTree *own = lua_touserdata(L, -1);
  if (kept && kept->game == game->type) swap(own, kept);
  own->game = game->type;
  PuctResult result;
  if (!search_puct(&search, &settings, &own->tree, &result)) return raise_error(L, &error);

  charge_search(L, 100 * result.found.nodes);
  push_found(L, game, &result.found, lua_toboolean(L, REPORT));
  set_number(L, "visits", result.visits);
  set_number(L, "lead", result.lead);
  if (settings.partial) set_analysis(L, game, &own->tree);
  if (kept) swap(own, kept);
  puct_tree_release(&own->tree);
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
  set_options(L, "puct_options", puct_options);
}
