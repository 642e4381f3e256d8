#include "bindings/search/hooks.h"

#include <float.h>
#include <math.h>
#include <string.h>

#include "bindings/base/control.h"
#include "bindings/base/numbers.h"
#include "bindings/games/position.h"

/* One call of a hook: what goes in, and what comes out. */
typedef struct {
  const char *name;
  const Game *game;
  const Choice *choices;
  int count, chosen;
  double number;
  const Move *later;
  int later_count;
  /* Where the answer goes. */
  double *values;
  Move *move;
  int *index;
} Request;

/* The stack of the protected call. */
enum { REQUEST = 1, POSITION, STREAM, FUNCTION, FIRST_FREE };

static bool call_hook(const LuaHooks *hooks, lua_CFunction body, Request *request, Error *error) {
  lua_State *L = hooks->L;
  lua_pushcfunction(L, body);
  lua_pushlightuserdata(L, request);
  lua_pushvalue(L, hooks->position);
  lua_pushvalue(L, hooks->rng);
  lua_pushvalue(L, hooks->functions);
  ErrorKind kind = control_call_user(L, 4, 0, hooks->instruction_limit);
  return kind == ERROR_NONE || pop_error(L, kind, error);
}

static bool ask(const LuaHooks *hooks, lua_CFunction body, Request *request) {
  request->game = hooks->search->game;
  return call_hook(hooks, body, request, hooks->search->error);
}

/* Puts the hook's function in place of the table of them. */
static Request *begin(lua_State *L) {
  Request *request = lua_touserdata(L, REQUEST);
  push_field(L, FUNCTION, request->name);
  lua_replace(L, FUNCTION);
  return request;
}

/* Calls function(pos, rng), and leaves one result. */
static Request *call_with_position(lua_State *L) {
  Request *request = begin(L);
  Game *own = check_position(L, POSITION);
  if (!own->type->assign(own, request->game)) raise_no_memory(L);
  lua_pushvalue(L, FUNCTION);
  lua_pushvalue(L, POSITION);
  lua_pushvalue(L, STREAM);
  lua_call(L, 2, 1);
  return request;
}

/* The value on top of the stack, as a message shows it. */
static const char *describe(lua_State *L) {
  if (lua_type(L, -1) == LUA_TSTRING) return lua_pushfstring(L, "'%s'", lua_tostring(L, -1));
  if (lua_type(L, -1) != LUA_TNUMBER) return luaL_typename(L, -1);
  return isnan(lua_tonumber(L, -1)) ? "NaN" : luaL_tolstring(L, -1, NULL);
}

static int refuse(lua_State *L, const Request *request, const char *wanted) {
  return luaL_error(L, "%s must give %s, not %s", request->name, wanted, describe(L));
}

static double pop_number(lua_State *L, const Request *request, const char *wanted) {
  double number = lua_tonumber(L, -1);
  if (lua_type(L, -1) != LUA_TNUMBER || isnan(number)) refuse(L, request, wanted);
  lua_pop(L, 1);
  return number;
}

static int run_evaluate(lua_State *L) {
  Request *request = call_with_position(L);
  *request->values = pop_number(L, request, "a number");
  return 0;
}

static int run_policy(lua_State *L) {
  Request *request = call_with_position(L);
  const Game *game = request->game;
  Move moves[GAME_MAX_CHOICES];
  if (lua_type(L, -1) == LUA_TSTRING &&
      game->type->parse_move(game, lua_tostring(L, -1), request->move))
    for (int i = game->type->moves(game, moves) - 1; i >= 0; i--)
      if (moves[i] == *request->move) return 0;
  return refuse(L, request, "a legal move");
}

/* The greatest value of the table on top of the stack if all are integers, and otherwise 0. */
static lua_Integer greatest_integer(lua_State *L) {
  lua_Integer greatest = LUA_MININTEGER;
  bool all_integers = true;
  for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
    if (!lua_isinteger(L, -1))
      all_integers = false;
    else if (lua_tointeger(L, -1) > greatest)
      greatest = lua_tointeger(L, -1);
  }
  return all_integers ? greatest : 0;
}

/* Only the differences of priors count, so integers lose a common offset before they are rounded.
 */
static double pop_prior(lua_State *L, const Request *request, lua_Integer offset) {
  if (!lua_isinteger(L, -1))
    return fmax(-DBL_MAX, fmin(pop_number(L, request, "numbers"), DBL_MAX));
  double value = integer_difference(lua_tointeger(L, -1), offset);
  lua_pop(L, 1);
  return value;
}

static int run_prior(lua_State *L) {
  const Request *request = call_with_position(L);
  if (!lua_istable(L, -1)) return refuse(L, request, "a table of values by move");
  const Game *game = request->game;
  lua_Integer offset = greatest_integer(L);
  for (lua_pushnil(L); lua_next(L, FIRST_FREE);) {
    double value = pop_prior(L, request, offset);
    Move move = 0;
    if (lua_type(L, -1) != LUA_TSTRING || !game->type->parse_move(game, lua_tostring(L, -1), &move))
      return refuse(L, request, "a table whose keys are moves");
    /* The greater wins if a move is spelt twice, so that the table's order cannot matter. */
    for (int i = 0; i < request->count; i++)
      if (request->choices[i].move == move) request->values[i] = fmax(request->values[i], value);
  }
  return 0;
}

static void push_choice(lua_State *L, const Request *request, const Choice *choice) {
  lua_createtable(L, 0, 6);
  set_move(L, "move", request->game, choice->move);
  set_number(L, "visits", choice->visits);
  set_number(L, "wins", choice->wins);
  set_number(L, "amaf_visits", choice->amaf_visits);
  set_number(L, "amaf_wins", choice->amaf_wins);
  set_number(L, "prior", choice->prior);
}

/* Pushes a list of the choices, the function, and a list for the function to do as it likes with.
 */
static Request *begin_with_choices(lua_State *L) {
  Request *request = begin(L);
  lua_createtable(L, request->count, 0);
  lua_pushvalue(L, FUNCTION);
  lua_createtable(L, request->count, 0);
  for (int i = 0; i < request->count; i++) {
    push_choice(L, request, &request->choices[i]);
    lua_pushvalue(L, -1);
    lua_rawseti(L, FIRST_FREE, i + 1);
    lua_rawseti(L, -2, i + 1);
  }
  return request;
}

static int run_value(lua_State *L) {
  Request *request = begin(L);
  push_choice(L, request, request->choices);
  push_points(L, request->number);
  lua_call(L, 2, 1);
  *request->values = pop_number(L, request, "a number");
  return 0;
}

static int run_pick(lua_State *L) {
  Request *request = begin_with_choices(L);
  lua_pushvalue(L, STREAM);
  lua_call(L, 2, 1);
  for (int i = 0; i < request->count; i++) {
    *request->index = i;
    lua_rawgeti(L, FIRST_FREE, i + 1);
    if (lua_rawequal(L, -1, -2)) return 0;
    lua_pop(L, 1);
  }
  return refuse(L, request, "one of the choices");
}

static double read_count(lua_State *L, const Request *request, const char *name) {
  if (push_field(L, -1, name) != LUA_TNUMBER || !isfinite(lua_tonumber(L, -1)))
    refuse(L, request, "every choice finite counts");
  return pop_number(L, request, "");
}

static int run_update(lua_State *L) {
  const Request *request = begin_with_choices(L);
  lua_rawgeti(L, FIRST_FREE, request->chosen + 1);
  push_points(L, request->number);
  push_moves(L, request->game, request->later, request->later_count);
  lua_call(L, 4, 0);
  for (int i = 0; i < request->count; i++) {
    Choice *choice = (Choice *)&request->choices[i];
    lua_rawgeti(L, FIRST_FREE, i + 1);
    choice->visits = read_count(L, request, "visits");
    choice->wins = read_count(L, request, "wins");
    choice->amaf_visits = read_count(L, request, "amaf_visits");
    choice->amaf_wins = read_count(L, request, "amaf_wins");
    lua_pop(L, 1);
  }
  return 0;
}

static bool hook_evaluate(void *host, double *value) {
  return ask(host, run_evaluate, &(Request){"evaluate", .values = value});
}

static bool hook_policy(void *host, Move *move) {
  return ask(host, run_policy, &(Request){"policy", .move = move});
}

static bool hook_prior(void *host, const Choice *choices, int count, double *values) {
  return ask(host, run_prior,
             &(Request){"prior", .choices = choices, .count = count, .values = values});
}

static bool hook_value(void *host, const Choice *choice, double total, double *value) {
  return ask(host, run_value,
             &(Request){"value", .choices = choice, .number = total, .values = value});
}

static bool hook_select(void *host, const Choice *choices, int count, int *index) {
  return ask(host, run_pick,
             &(Request){"select", .choices = choices, .count = count, .index = index});
}

static bool hook_best(void *host, const Choice *choices, int count, int *index) {
  return ask(host, run_pick,
             &(Request){"best", .choices = choices, .count = count, .index = index});
}

static bool hook_update(void *host, Choice *choices, int count, int index, double result,
                        const Move *later, int later_count) {
  return ask(host, run_update,
             &(Request){"update", .choices = choices, .count = count, .chosen = index,
                        .number = result, .later = later, .later_count = later_count});
}

static bool has(const LuaHooks *hooks, const char *name) {
  bool found = push_field(hooks->L, hooks->functions, name) == LUA_TFUNCTION;
  lua_pop(hooks->L, 1);
  return found;
}

void hooks_attach(LuaHooks *hooks, lua_State *L, int functions, int rng, Search *search) {
  *hooks = (LuaHooks){.L = L, .functions = functions, .rng = rng, .search = search};
  if (lua_isnil(L, functions)) return;
  luaL_checktype(L, functions, LUA_TTABLE);
  push_field(L, functions, "instruction_limit");
  hooks->instruction_limit = luaL_optinteger(L, -1, 0);
  push_position(L, search->game);
  hooks->position = lua_gettop(L);
  search->hooks = (SearchHooks){.host = hooks,
                                .evaluate = has(hooks, "evaluate") ? hook_evaluate : NULL,
                                .policy = has(hooks, "policy") ? hook_policy : NULL,
                                .prior = has(hooks, "prior") ? hook_prior : NULL,
                                .value = has(hooks, "value") ? hook_value : NULL,
                                .select = has(hooks, "select") ? hook_select : NULL,
                                .update = has(hooks, "update") ? hook_update : NULL,
                                .best = has(hooks, "best") ? hook_best : NULL};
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
  Request request = {"prior", game, choices, count, .values = prediction->scores};
  if (!call_hook(hooks, run_prior, &request, error)) return false;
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
  Request request = {"evaluate", game, .values = &prediction->value};
  if ((model->type.heads & MODEL_VALUE) && !call_hook(&model->hooks, run_evaluate, &request, error))
    return false;
  return !(model->type.heads & MODEL_SCORES) ||
         predict_scores(&model->hooks, game, prediction, error);
}

const Evaluator *hooks_as_model(LuaModel *model, lua_State *L, int functions, int rng,
                                const Search *search) {
  Search hooked = *search;
  hooks_attach(&model->hooks, L, functions, rng, &hooked);
  model->hooks.search = search;
  unsigned heads =
      (hooked.hooks.evaluate ? MODEL_VALUE : 0) | (hooked.hooks.prior ? MODEL_SCORES : 0);
  model->type = (ModelType){.name = "Lua", .heads = heads, .predict = predict};
  model->model = (Model){.type = &model->type};
  model->evaluator = evaluator_start(&model->model, NULL);
  return &model->evaluator;
}
