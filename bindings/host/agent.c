/* golua_Agent: one of golua's agents with a random stream, which answers in actions. */
#include <stdlib.h>

#include "bindings/games/position.h"
#include "bindings/host/game.h"

struct golua_Agent {
  golua_Engine *engine;
  int place; /* of the Lua side's golua.HostedAgent, in the registry */
};

typedef struct {
  golua_Agent *agent;
  const char *spec;
  int64_t seed;
} Creation;

static int create(lua_State *L) {
  const Creation *creation = lua_touserdata(L, 2);
  lua_getfield(L, 1, "agent");
  lua_pushstring(L, creation->spec);
  lua_pushinteger(L, creation->seed);
  lua_call(L, 2, 1);
  creation->agent->place = luaL_ref(L, LUA_REGISTRYINDEX);
  return 0;
}

golua_Agent *golua_agent_create(golua_Engine *engine, const char *spec, int64_t seed) {
  golua_Agent *agent = malloc(sizeof *agent);
  if (!agent) {
    engine_fail(engine, "not enough memory");
    return NULL;
  }
  *agent = (golua_Agent){engine, LUA_NOREF};
  if (engine_call(engine, create, &(Creation){agent, spec, seed}, LUA_NOREF)) return agent;
  golua_agent_destroy(agent);
  return NULL;
}

static int release(lua_State *L) {
  const golua_Agent *agent = lua_touserdata(L, 2);
  lua_rawgeti(L, LUA_REGISTRYINDEX, agent->place);
  luaL_unref(L, LUA_REGISTRYINDEX, agent->place);
  lua_getfield(L, -1, "release");
  lua_call(L, 0, 0);
  return 0;
}

void golua_agent_destroy(golua_Agent *agent) {
  if (agent && agent->place != LUA_NOREF) engine_call(agent->engine, release, agent, LUA_NOREF);
  free(agent);
}

typedef struct {
  const golua_Agent *agent;
  const golua_Game *game;
  int64_t *action;
  double *value, *priors;
} Question;

/* Calls one of the agent's functions with a copy of the game. */
static const Question *call(lua_State *L, const char *function, int results) {
  const Question *question = lua_touserdata(L, 2);
  if (question->game->engine != question->agent->engine)
    luaL_error(L, "the game is another engine's; golua_game_copy makes one for this engine");
  lua_rawgeti(L, LUA_REGISTRYINDEX, question->agent->place);
  lua_getfield(L, -1, function);
  push_position(L, question->game->game);
  lua_call(L, 1, results);
  return question;
}

/* The action that is named at a place on the stack. */
static int64_t check_action(lua_State *L, int index, const golua_Game *game) {
  int64_t action = 0;
  if (!golua_game_action(game, check_text(L, index), &action))
    raise_error(L, &game->engine->failure);
  return action;
}

static int act(lua_State *L) {
  const Question *question = call(L, "move", 1);
  *question->action = check_action(L, -1, question->game);
  return 0;
}

bool golua_agent_act(golua_Agent *agent, const golua_Game *game, int64_t *action) {
  return engine_call(agent->engine, act, &(Question){agent, game, .action = action}, LUA_NOREF);
}

static int evaluate(lua_State *L) {
  const Question *question = call(L, "evaluate", 2);
  *question->value = luaL_checknumber(L, -2);
  luaL_checktype(L, -1, LUA_TTABLE);
  for (int i = 0; i < question->game->shape.actions; i++) question->priors[i] = 0;
  for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
    int64_t action = check_action(L, -2, question->game);
    if (action != GOLUA_RESIGN) question->priors[action] = luaL_checknumber(L, -1);
  }
  return 0;
}

bool golua_agent_evaluate(golua_Agent *agent, const golua_Game *game, double *value,
                          double *priors) {
  Question question = {agent, game, NULL, value, priors};
  return engine_call(agent->engine, evaluate, &question, LUA_NOREF);
}
