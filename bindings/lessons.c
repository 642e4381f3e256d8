/* golua.Lessons: advisers' boards for many positions, and the summation network over them.
 * scripts/types/advice.lua gives the signatures. */
#include <math.h>

#include "control.h"
#include "net/summation.h"
#include "types.h"

#define LESSONS_TYPE "golua.Lessons"

typedef struct {
  Panel panel;
  Lessons lessons;
  Buffer votes; /* of the lesson that is being read */
  Pool *pool;   /* NULL until it is needed */
} LuaLessons;

static LuaLessons *check_lessons(lua_State *L) { return luaL_checkudata(L, 1, LESSONS_TYPE); }

static int create(lua_State *L) {
  int advisers = check_list(L, 1, 1, PANEL_MAX_ADVISERS),
      nodes = check_int(L, 2, 1, PANEL_MAX_NODES);
  LuaLessons *self = lua_newuserdatauv(L, sizeof *self, 0);
  *self = (LuaLessons){.panel = {.advisers = advisers, .nodes = nodes}};
  for (int i = 0; i < advisers; i++) self->panel.own_genes[i] = item_int(L, 1, i + 1, 0, INT_MAX);
  if (!panel_lay_out(&self->panel))
    return luaL_error(L, "the advisers ask for more than %d genes", PANEL_MAX_BOARDS);
  luaL_setmetatable(L, LESSONS_TYPE);
  lua_pushinteger(L, panel_gene_count(&self->panel));
  return 2;
}

static int clear(lua_State *L) {
  LuaLessons *self = check_lessons(L);
  lessons_release(&self->lessons);
  buffer_release(&self->votes);
  pool_destroy(self->pool);
  self->pool = NULL;
  return 0;
}

static int length(lua_State *L) {
  lua_pushinteger(L, lessons_count(&check_lessons(L)->lessons));
  return 1;
}

/* Adds the votes of the board on top of the stack. If one is wrong, it leaves its key and value
 * there and returns false. */
static bool read_board(lua_State *L, Buffer *votes, const Game *game, const bool *legal,
                       int board) {
  for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
    Move move = GO_PASS;
    double value = lua_type(L, -1) == LUA_TNUMBER ? lua_tonumber(L, -1) : NAN;
    if (lua_type(L, -2) != LUA_TSTRING ||
        !game->type->parse_move(game, lua_tostring(L, -2), &move) ||
        !(value >= 0 && value <= PANEL_LIMIT))
      return false;
    Vote vote = {move, (uint16_t)board, (float)value};
    if (legal[move] && value >= 1 / PANEL_LIMIT && !buffer_append(votes, &vote, sizeof vote))
      luaL_error(L, ERROR_NO_MEMORY);
  }
  return true;
}

static int add(lua_State *L) {
  LuaLessons *self = check_lessons(L);
  const Game *game = &check_go(L, 2)->game;
  luaL_checktype(L, 3, LUA_TTABLE);
  Move answer = GO_PASS, moves[GAME_MAX_CHOICES];
  luaL_argcheck(L, game->type->parse_move(game, check_text(L, 4), &answer), 4, "not a move");
  bool legal[GO_SLOTS] = {false};
  int count = game->type->moves(game, moves);
  count -= count > 0; /* the pass */
  for (int i = 0; i < count; i++) legal[moves[i]] = true;

  self->votes.length = 0;
  for (int board = 0; board < self->panel.boards; board++, lua_pop(L, 1)) {
    if (lua_rawgeti(L, 3, board + 1) != LUA_TTABLE ||
        read_board(L, &self->votes, game, legal, board))
      continue;
    lua_pushinteger(L, self->panel.adviser_of[board] + 1);
    lua_insert(L, -3);
    return 3;
  }
  if (!lessons_add(&self->lessons, moves, count, self->votes.bytes,
                   self->votes.length / sizeof(Vote), answer))
    return luaL_error(L, ERROR_NO_MEMORY);
  return 0;
}

/* Reads the list of weights on top of the stack, and pops it. */
static void read_weights(lua_State *L, int count, double *genes) {
  int list = lua_gettop(L);
  check_list(L, list, count, count);
  for (int i = 0; i < count; i++) genes[i] = item_number(L, list, i + 1);
  lua_pop(L, 1);
}

static int outputs(lua_State *L) {
  const LuaLessons *self = check_lessons(L);
  int lesson = check_int(L, 2, 1, lessons_count(&self->lessons)) - 1,
      count = panel_gene_count(&self->panel);
  double *genes = push_scratch(L, (size_t)count, sizeof *genes), values[GO_MAX_POINTS];
  lua_pushvalue(L, 3);
  read_weights(L, count, genes);
  count = summation_outputs(&self->panel, &self->lessons, lesson, genes, values);
  if (count < 0) return luaL_error(L, ERROR_NO_MEMORY);
  lua_createtable(L, count, 0);
  for (int i = 0; i < count; i++) {
    lua_pushnumber(L, values[i]);
    lua_rawseti(L, -2, i + 1);
  }
  return 1;
}

static int examine(lua_State *L) {
  LuaLessons *self = check_lessons(L);
  int genes = panel_gene_count(&self->panel), lessons = lessons_count(&self->lessons);
  Examination exam = {.panel = &self->panel,
                      .lessons = &self->lessons,
                      .cancelled = &control_of(L)->interrupt->cancelled};
  exam.genome_count = check_list(L, 2, 1, INT_MAX);
  exam.first = check_int(L, 3, 1, lessons + 1) - 1;
  exam.end = check_int(L, 4, exam.first, lessons);
  int threads = check_int(L, 5, 1, POOL_MAX_WORKERS);
  atomic_int *hits = push_scratch(L, (size_t)exam.genome_count, sizeof *hits);
  double *all = push_scratch(L, (size_t)exam.genome_count, (size_t)genes * sizeof *all);
  exam.genes = all;
  for (int i = 0; i < exam.genome_count; i++, all += genes) {
    lua_rawgeti(L, 2, i + 1);
    read_weights(L, genes, all);
  }
  if (!self->pool) self->pool = pool_create();
  if (!self->pool || !summation_examine(&exam, self->pool, threads, hits))
    return luaL_error(L, ERROR_NO_MEMORY);
  if (atomic_load(exam.cancelled)) return raise_text(L, ERROR_INTERRUPTED);
  lua_createtable(L, exam.genome_count, 0);
  for (int i = 0; i < exam.genome_count; i++) {
    lua_pushinteger(L, atomic_load(&hits[i]));
    lua_rawseti(L, -2, i + 1);
  }
  return 1;
}

void bind_lessons(lua_State *L) {
  static const luaL_Reg metamethods[] = {{"__gc", clear}, {"__len", length}, {NULL, NULL}};
  static const luaL_Reg methods[] = {
      {"add", add}, {"clear", clear}, {"outputs", outputs}, {"examine", examine}, {NULL, NULL}};
  define_type(L, LESSONS_TYPE, metamethods, methods);
  lua_pushcfunction(L, create);
  lua_setfield(L, -2, "lessons");
}
