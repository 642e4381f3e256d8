#include "bindings/models/evaluator.h"

#include <math.h>

#include "bindings/base/control.h"
#include "bindings/base/parts.h"
#include "bindings/base/rng.h"
#include "bindings/games/position.h"

#define EVALUATOR_TYPE "golua.Evaluator"

typedef struct {
  Evaluator evaluator;
  const Design *design;
  double instructions; /* that a question is charged */
} LuaEvaluator;

/* Its user values. */
enum { OWNER = 1, MODEL, SCRATCH };

/* A question's work grows with the model's size, but most of a very large model is tables. */
enum { BYTES_PER_INSTRUCTION = 32, MOST_INSTRUCTIONS = 20000 };

void push_evaluator(lua_State *L, const Family *family, int member, int owner) {
  LuaEvaluator *self = lua_newuserdatauv(L, sizeof *self, SCRATCH);
  lua_pushvalue(L, owner);
  lua_setiuservalue(L, -2, OWNER);
  size_t bytes = family->bytes(family, member);
  Model *model = model_align(push_scratch(L, 1, bytes + MODEL_ALIGNMENT));
  lua_setiuservalue(L, -2, MODEL);
  /* Allocating can run a finaliser, and that can change a population. */
  if (family->bytes(family, member) > bytes) luaL_error(L, "the model changed as it was compiled");

  Buffer work = {0};
  bool compiled = family->compile(family, member, model, &work);
  buffer_release(&work);
  if (!compiled) raise_no_memory(L);
  void *scratch = model_align(push_scratch(L, 1, model->scratch_bytes + MODEL_ALIGNMENT));
  lua_setiuservalue(L, -2, SCRATCH);
  double instructions = fmin((double)bytes / BYTES_PER_INSTRUCTION, MOST_INSTRUCTIONS);
  *self = (LuaEvaluator){evaluator_start(model, scratch), family->design, instructions};
  luaL_setmetatable(L, EVALUATOR_TYPE);
}

static Evaluator *check_evaluator(lua_State *L, int arg, const Game *game) {
  LuaEvaluator *self = luaL_checkudata(L, arg, EVALUATOR_TYPE);
  Error error;
  if (!self->design->type->fits(self->design, game, &error)) raise_error(L, &error);
  control_charge(L, self->instructions);
  return &self->evaluator;
}

const Model *check_evaluated_model(lua_State *L, int arg) {
  return ((LuaEvaluator *)luaL_checkudata(L, arg, EVALUATOR_TYPE))->evaluator.model;
}

Evaluator *opt_evaluator(lua_State *L, int arg, const Game *game) {
  return lua_isnil(L, arg) ? NULL : check_evaluator(L, arg, game);
}

/* The arguments of an evaluator's methods. */
enum { SELF = 1, POSITION, STREAM };

/* Sets `game` to a copy of the position, which the code of a game in Lua cannot reach. */
static Evaluator *begin_question(lua_State *L, Game **game) {
  lua_settop(L, STREAM);
  *game = push_position(L, check_position(L, POSITION));
  return check_evaluator(L, SELF, *game);
}

static int choose(lua_State *L) {
  Game *game = NULL;
  Evaluator *evaluator = begin_question(L, &game);
  luaL_argcheck(L, !game->type->over(game), POSITION, "the game is over");
  Move move = 0;
  Error error;
  if (!evaluator_choose(evaluator, game, check_rng(L, STREAM), &move, &error))
    return raise_error(L, &error);
  push_move(L, game, move);
  return 1;
}

static int rank(lua_State *L) {
  Game *game = NULL;
  Evaluator *evaluator = begin_question(L, &game);
  Prediction ranking;
  ranking.count = 0;
  Error error;
  if (!game->type->over(game) && !evaluator_rank(evaluator, game, &ranking, &error))
    return raise_error(L, &error);
  push_values(L, game, ranking.moves, ranking.scores, ranking.count);
  return 1;
}

/* Gives the expected result for the side to play, and a prior for each legal move. */
static int evaluate(lua_State *L) {
  Game *game = NULL;
  Evaluator *evaluator = begin_question(L, &game);
  luaL_argcheck(L, !game->type->over(game), POSITION, "the game is over");
  Prediction prediction;
  prediction.value = 0;
  prediction.count = 0;
  Error error;
  if (!evaluator_predict(evaluator, game, &prediction, &error)) return raise_error(L, &error);

  Move moves[GAME_MAX_CHOICES];
  double priors[GAME_MAX_CHOICES];
  int count = game->type->moves(game, moves);
  prediction_priors(&prediction, evaluator->model->type->heads, moves, count, priors);
  lua_pushnumber(L, prediction_squash(prediction.value));
  push_values(L, game, moves, priors, count);
  return 2;
}

static int count_members(lua_State *L) {
  lua_pushinteger(L, check_family(L, 1)->count);
  return 1;
}

/* Why a family's models cannot play a game; nothing if they can. */
static int misfit(lua_State *L) {
  const Design *design = check_family(L, 1)->design;
  Error error;
  if (design->type->fits(design, check_position(L, 2), &error)) return 0;
  lua_pushstring(L, error.message);
  return 1;
}

static int compile(lua_State *L) {
  const Family *family = check_family(L, 1);
  push_evaluator(L, family, check_int(L, 2, 1, family->count) - 1, 1);
  return 1;
}

void bind_evaluator(lua_State *L) {
  static const luaL_Reg methods[] = {
      {"move", choose}, {"rank", rank}, {"evaluate", evaluate}, {NULL, NULL}};
  static const luaL_Reg family_metamethods[] = {{"__len", count_members}, {NULL, NULL}};
  static const luaL_Reg family_methods[] = {
      {"misfit", misfit}, {"evaluator", compile}, {NULL, NULL}};
  define_type(L, EVALUATOR_TYPE, NULL, methods);
  define_type(L, FAMILY_TYPE, family_metamethods, family_methods);
}
