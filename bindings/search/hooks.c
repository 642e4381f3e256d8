#include "bindings/search/hooks.h"

#include <float.h>
#include <math.h>

#include "bindings/base/control.h"
#include "bindings/games/position.h"

static const char *const NAMES[HOOK_COUNT] = {
    [HOOK_EVALUATE] = "evaluate", [HOOK_POLICY] = "policy", [HOOK_PRIOR] = "prior",
    [HOOK_VALUE] = "value",       [HOOK_SELECT] = "select", [HOOK_BEST] = "best",
    [HOOK_UPDATE] = "update"};

/* The stack of the protected call. POSITION is the hook's own copy of the search's GAME. */
enum { CALL = 1, GAME, POSITION, STREAM, FUNCTION, FIRST_FREE };

/* Calls function(pos, rng), and leaves one result. */
static void call_with_position(lua_State *L, const Game *game) {
  Game *own = check_position(L, POSITION);
  if (!own->type->assign(own, game)) raise_no_memory(L);
  lua_pushvalue(L, FUNCTION);
  lua_pushvalue(L, POSITION);
  lua_pushvalue(L, STREAM);
  lua_call(L, 2, 1);
}

/* The value on top of the stack, as a message shows it. */
static const char *describe(lua_State *L) {
  if (lua_type(L, -1) == LUA_TSTRING) return lua_pushfstring(L, "'%s'", lua_tostring(L, -1));
  if (lua_type(L, -1) != LUA_TNUMBER) return luaL_typename(L, -1);
  return isnan(lua_tonumber(L, -1)) ? "NaN" : luaL_tolstring(L, -1, NULL);
}

static int refuse(lua_State *L, const HookCall *call, const char *wanted) {
  return luaL_error(L, "%s must give %s, not %s", NAMES[call->hook], wanted, describe(L));
}

static double pop_number(lua_State *L, const HookCall *call, const char *wanted) {
  double number = lua_tonumber(L, -1);
  if (lua_type(L, -1) != LUA_TNUMBER || isnan(number)) refuse(L, call, wanted);
  lua_pop(L, 1);
  return number;
}

static int run_evaluate(lua_State *L, const Game *game, const HookCall *call) {
  call_with_position(L, game);
  *call->values = pop_number(L, call, "a number");
  return 0;
}

static int run_policy(lua_State *L, const Game *game, const HookCall *call) {
  call_with_position(L, game);
  Move moves[GAME_MAX_CHOICES];
  if (lua_type(L, -1) == LUA_TSTRING &&
      game->type->parse_move(game, lua_tostring(L, -1), call->move))
    for (int i = game->type->moves(game, moves) - 1; i >= 0; i--)
      if (moves[i] == *call->move) return 0;
  return refuse(L, call, "a legal move");
}

static int run_prior(lua_State *L, const Game *game, const HookCall *call) {
  call_with_position(L, game);
  if (!lua_istable(L, -1)) return refuse(L, call, "a table of values by move");
  for (lua_pushnil(L); lua_next(L, FIRST_FREE);) {
    double value = fmax(-DBL_MAX, fmin(pop_number(L, call, "numbers"), DBL_MAX));
    Move move = 0;
    if (lua_type(L, -1) != LUA_TSTRING || !game->type->parse_move(game, lua_tostring(L, -1), &move))
      return refuse(L, call, "a table whose keys are moves");
    /* The greater wins if a move is spelt twice, so that the table's order cannot matter. */
    for (int i = 0; i < call->count; i++)
      if (call->choices[i].move == move) call->values[i] = fmax(call->values[i], value);
  }
  return 0;
}

static void push_choice(lua_State *L, const Game *game, const Choice *choice) {
  lua_createtable(L, 0, 6);
  set_move(L, "move", game, choice->move);
  set_number(L, "visits", choice->visits);
  set_number(L, "wins", choice->wins);
  set_number(L, "amaf_visits", choice->amaf_visits);
  set_number(L, "amaf_wins", choice->amaf_wins);
  set_number(L, "prior", choice->prior);
}

/* Pushes a list of the choices, the function, and a second list that the function may change. */
static void push_choices(lua_State *L, const Game *game, const HookCall *call) {
  lua_createtable(L, call->count, 0);
  lua_pushvalue(L, FUNCTION);
  lua_createtable(L, call->count, 0);
  for (int i = 0; i < call->count; i++) {
    push_choice(L, game, &call->choices[i]);
    lua_pushvalue(L, -1);
    lua_rawseti(L, FIRST_FREE, i + 1);
    lua_rawseti(L, -2, i + 1);
  }
}

static int run_value(lua_State *L, const Game *game, const HookCall *call) {
  push_choice(L, game, call->choices);
  push_points(L, call->number);
  lua_call(L, 2, 1);
  *call->values = pop_number(L, call, "a number");
  return 0;
}

static int run_pick(lua_State *L, const Game *game, const HookCall *call) {
  push_choices(L, game, call);
  lua_pushvalue(L, STREAM);
  lua_call(L, 2, 1);
  for (int i = 0; i < call->count; i++) {
    *call->chosen = i;
    lua_rawgeti(L, FIRST_FREE, i + 1);
    if (lua_rawequal(L, -1, -2)) return 0;
    lua_pop(L, 1);
  }
  return refuse(L, call, "one of the choices");
}

static double read_count(lua_State *L, const HookCall *call, const char *name) {
  if (push_field(L, -1, name) != LUA_TNUMBER || !isfinite(lua_tonumber(L, -1)))
    refuse(L, call, "every choice finite counts");
  return pop_number(L, call, "");
}

static int run_update(lua_State *L, const Game *game, const HookCall *call) {
  push_choices(L, game, call);
  lua_rawgeti(L, FIRST_FREE, *call->chosen + 1);
  push_points(L, call->number);
  push_moves(L, game, call->later, call->later_count);
  lua_call(L, 4, 0);
  for (int i = 0; i < call->count; i++) {
    Choice *choice = (Choice *)&call->choices[i];
    lua_rawgeti(L, FIRST_FREE, i + 1);
    choice->visits = read_count(L, call, "visits");
    choice->wins = read_count(L, call, "wins");
    choice->amaf_visits = read_count(L, call, "amaf_visits");
    choice->amaf_wins = read_count(L, call, "amaf_wins");
    lua_pop(L, 1);
  }
  return 0;
}

static int run(lua_State *L) {
  const HookCall *call = lua_touserdata(L, CALL);
  const Game *game = lua_touserdata(L, GAME);
  push_field(L, FUNCTION, NAMES[call->hook]);
  lua_replace(L, FUNCTION);
  switch (call->hook) {
  case HOOK_EVALUATE: return run_evaluate(L, game, call);
  case HOOK_POLICY: return run_policy(L, game, call);
  case HOOK_PRIOR: return run_prior(L, game, call);
  case HOOK_VALUE: return run_value(L, game, call);
  case HOOK_UPDATE: return run_update(L, game, call);
  default: return run_pick(L, game, call);
  }
}

static bool call_hook(const void *host, const Game *game, const HookCall *call, Error *error) {
  const LuaHooks *hooks = host;
  lua_State *L = hooks->L;
  lua_pushcfunction(L, run);
  lua_pushlightuserdata(L, (void *)call);
  lua_pushlightuserdata(L, (void *)game);
  lua_pushvalue(L, hooks->position);
  lua_pushvalue(L, hooks->rng);
  lua_pushvalue(L, hooks->functions);
  ErrorKind kind = control_call_user(L, 5, 0, hooks->instruction_limit);
  return kind == ERROR_NONE || pop_error(L, kind, error);
}

SearchHooks hooks_read(LuaHooks *hooks, lua_State *L, int functions, int rng, const Game *game) {
  SearchHooks found = {.call = call_hook, .host = hooks};
  if (lua_isnil(L, functions)) return found;
  luaL_checktype(L, functions, LUA_TTABLE);
  for (Hook hook = 0; hook < HOOK_COUNT; hook++) {
    found.has[hook] = push_field(L, functions, NAMES[hook]) == LUA_TFUNCTION;
    lua_pop(L, 1);
  }
  push_field(L, functions, "instruction_limit");
  lua_Integer limit = luaL_optinteger(L, -1, 0);
  push_position(L, game);
  *hooks =
      (LuaHooks){L, functions, .position = lua_gettop(L), .rng = rng, .instruction_limit = limit};
  return found;
}

/* The moves to which the hook gives no value are left out. */
static bool predict_scores(const LuaHooks *hooks, const Game *game, Prediction *prediction,
                           Error *error) {
  Choice choices[GAME_MAX_CHOICES];
  int count = game->type->moves(game, prediction->moves);
  for (int i = 0; i < count; i++) {
    choices[i].move = prediction->moves[i];
    prediction->scores[i] = NAN;
  }
  HookCall call = {HOOK_PRIOR, choices, count, .values = prediction->scores};
  if (!call_hook(hooks, game, &call, error)) return false;
  prediction->count = 0;
  for (int i = 0; i < count; i++) {
    if (isnan(prediction->scores[i])) continue;
    prediction->moves[prediction->count] = prediction->moves[i];
    prediction->scores[prediction->count++] = prediction->scores[i];
  }
  return true;
}

static bool predict(Evaluator *evaluator, const Game *game, Prediction *prediction, Error *error) {
  const LuaModel *model = (const LuaModel *)evaluator->model;
  HookCall call = {HOOK_EVALUATE, .values = &prediction->value};
  if ((model->type.heads & MODEL_VALUE) && !call_hook(&model->hooks, game, &call, error))
    return false;
  return !(model->type.heads & MODEL_SCORES) ||
         predict_scores(&model->hooks, game, prediction, error);
}

const Evaluator *hooks_as_model(LuaModel *model, lua_State *L, int functions, int rng,
                                const Game *game) {
  SearchHooks found = hooks_read(&model->hooks, L, functions, rng, game);
  unsigned heads =
      (found.has[HOOK_EVALUATE] ? MODEL_VALUE : 0) | (found.has[HOOK_PRIOR] ? MODEL_SCORES : 0);
  model->type = (ModelType){.name = "Lua", .heads = heads, .predict = predict};
  model->model = (Model){.type = &model->type};
  model->evaluator = evaluator_start(&model->model, NULL);
  return &model->evaluator;
}
