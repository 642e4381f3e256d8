/* golua.Examples: advisers' boards for many positions, and the summation network over them.
 * scripts/types/examples.lua gives the signatures. */
#include <math.h>

#include "bindings/base/control.h"
#include "bindings/base/parts.h"
#include "bindings/games/go/position.h"
#include "bindings/models/list.h"
#include "models/advisers/summation.h"

#define EXAMPLES_TYPE "golua.Examples"

typedef struct {
  Panel panel;
  Examples examples;
  Buffer opinions; /* of the example that is being read */
  Executor executor;
} LuaExamples;

static LuaExamples *check_examples(lua_State *L) { return luaL_checkudata(L, 1, EXAMPLES_TYPE); }

static int create(lua_State *L) {
  int advisers = check_list(L, 1, 1, PANEL_MAX_ADVISERS),
      nodes = check_int(L, 2, 1, PANEL_MAX_NODES);
  LuaExamples *self = lua_newuserdatauv(L, sizeof *self, 0);
  *self = (LuaExamples){.panel = {.advisers = advisers, .nodes = nodes}};
  for (int i = 0; i < advisers; i++) self->panel.own_genes[i] = item_int(L, 1, i + 1, 0, INT_MAX);
  if (!panel_lay_out(&self->panel))
    return luaL_error(L, "the advisers ask for more than %d genes", PANEL_MAX_BOARDS);
  luaL_setmetatable(L, EXAMPLES_TYPE);
  lua_pushinteger(L, panel_gene_count(&self->panel));
  return 2;
}

static int clear(lua_State *L) {
  LuaExamples *self = check_examples(L);
  examples_release(&self->examples);
  buffer_release(&self->opinions);
  executor_release(&self->executor);
  return 0;
}

static int length(lua_State *L) {
  lua_pushinteger(L, examples_count(&check_examples(L)->examples));
  return 1;
}

/* Adds the opinions of the board on top of the stack. If one is wrong, it leaves its key and value
 * there and returns false. */
static bool read_board(lua_State *L, Buffer *opinions, const Game *game, const bool *legal,
                       int board) {
  for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
    Move move = GO_PASS;
    double value = lua_type(L, -1) == LUA_TNUMBER ? lua_tonumber(L, -1) : NAN;
    if (lua_type(L, -2) != LUA_TSTRING ||
        !game->type->parse_move(game, lua_tostring(L, -2), &move) ||
        !(value >= 0 && isfinite(value)))
      return false;
    Opinion opinion = {move, (uint16_t)board, value};
    if (legal[move] && value > 0 && !buffer_append(opinions, &opinion, sizeof opinion))
      raise_no_memory(L);
  }
  return true;
}

static int add(lua_State *L) {
  LuaExamples *self = check_examples(L);
  const Game *game = &check_go(L, 2)->game;
  luaL_checktype(L, 3, LUA_TTABLE);
  Move target = GO_PASS, moves[GAME_MAX_CHOICES];
  luaL_argcheck(L, game->type->parse_move(game, check_text(L, 4), &target), 4, "not a move");
  bool legal[GO_SLOTS] = {false};
  int count = game->type->moves(game, moves);
  if (count > 0) count--; /* the pass comes last, and is left out */
  for (int i = 0; i < count; i++) legal[moves[i]] = true;

  self->opinions.length = 0;
  for (int board = 0; board < self->panel.boards; board++, lua_pop(L, 1)) {
    if (lua_rawgeti(L, 3, board + 1) != LUA_TTABLE ||
        read_board(L, &self->opinions, game, legal, board))
      continue;
    lua_pushinteger(L, self->panel.adviser_of[board] + 1);
    lua_insert(L, -3);
    return 3;
  }
  if (!examples_add(&self->examples, moves, count, self->opinions.bytes,
                    self->opinions.length / sizeof(Opinion), target))
    return raise_no_memory(L);
  return 0;
}

static int list_shares(lua_State *L) {
  LuaExamples *self = check_examples(L);
  int gene_count = panel_gene_count(&self->panel);
  double *genes = push_scratch(L, (size_t)gene_count, sizeof *genes), shares[GAME_MAX_CHOICES];
  read_numbers(L, 2, gene_count, genes);
  luaL_argcheck(L, examples_count(&self->examples) > 0, 1, "there is no example");
  int count = summation_shares(&self->panel, &self->examples, genes, shares);
  if (count < 0) return raise_no_memory(L);
  push_numbers(L, shares, count);
  return 1;
}

static int count_hits(lua_State *L) {
  LuaExamples *self = check_examples(L);
  int genes = panel_gene_count(&self->panel), examples = examples_count(&self->examples);
  Scoring scoring = {.panel = &self->panel, .examples = &self->examples, .simd = check_simd(L)};
  scoring.genome_count = check_list(L, 2, 1, INT_MAX);
  scoring.first = check_int(L, 3, 1, examples + 1) - 1;
  scoring.end = check_int(L, 4, scoring.first, examples);
  self->executor.threads = check_int(L, 5, 1, POOL_MAX_WORKERS);
  self->executor.cancelled = &control_of(L)->interrupt->cancelled;
  scoring.hits = push_scratch(L, (size_t)scoring.genome_count, sizeof *scoring.hits);
  double *all = push_scratch(L, (size_t)scoring.genome_count, (size_t)genes * sizeof *all);
  scoring.genes = all;
  for (int i = 0; i < scoring.genome_count; i++, all += genes) {
    lua_rawgeti(L, 2, i + 1);
    read_numbers(L, lua_gettop(L), genes, all);
    lua_pop(L, 1);
  }
  Error error;
  if (!summation_count_hits(&self->executor, &scoring, &error)) return raise_error(L, &error);
  lua_createtable(L, scoring.genome_count, 0);
  for (int i = 0; i < scoring.genome_count; i++) {
    lua_pushinteger(L, atomic_load(&scoring.hits[i]));
    lua_rawseti(L, -2, i + 1);
  }
  return 1;
}

void bind_examples(lua_State *L) {
  static const luaL_Reg metamethods[] = {{"__gc", clear}, {"__len", length}, {NULL, NULL}};
  static const luaL_Reg methods[] = {{"add", add},
                                     {"clear", clear},
                                     {"shares", list_shares},
                                     {"count_hits", count_hits},
                                     {NULL, NULL}};
  define_type(L, EXAMPLES_TYPE, metamethods, methods);
  set_function(L, "examples", create);
}
