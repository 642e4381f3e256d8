#include "workers.h"

#include <lualib.h>
#include <stdlib.h>

#include "lua_game.h"

/* A worker's stack: the batch's agents, then each colour's slots. */
enum { AGENTS = 1, FIRST_SLOT, STACK_TOP = AGENTS + 2 * LUA_PLAYER_SLOTS };

struct Worker {
  lua_State *L;
  uint64_t batch; /* the one its agents belong to; 0 until the state is ready */
  LuaPlayer players[2];
};

/* Takes the Workers and whether the state is new, and returns the batch's agents. */
static int load_agents(lua_State *L) {
  const Workers *workers = lua_touserdata(L, 1);
  if (lua_toboolean(L, 2)) {
    luaL_openlibs(L);
    control_install(L, workers->control->open_library)->interrupt = workers->control->interrupt;
    lua_pushcfunction(L, workers->control->open_library);
    lua_call(L, 0, 0);
  }
  lua_getglobal(L, "require");
  lua_pushliteral(L, "golua.worker");
  lua_call(L, 1, 1);
  lua_pushlstring(L, workers->recipes, workers->recipes_length);
  lua_call(L, 1, 1);
  luaL_checktype(L, -1, LUA_TTABLE);
  return 1;
}

static void close_worker(Worker **slot) {
  if (*slot && (*slot)->L) lua_close((*slot)->L);
  free(*slot);
  *slot = NULL;
}

static Worker *ready_worker(Workers *workers, int number, Error *error) {
  Worker **slot = &workers->workers[number];
  if (!*slot) *slot = calloc(1, sizeof **slot);
  Worker *worker = *slot;
  if (worker && !worker->L) worker->L = luaL_newstate();
  if (!worker || !worker->L || !lua_checkstack(worker->L, STACK_TOP + LUA_MINSTACK)) {
    error_set(error, ERROR_NO_MEMORY);
    return NULL;
  }
  if (worker->batch == workers->batch) return worker;

  lua_State *L = worker->L;
  lua_settop(L, 0);
  lua_pushcfunction(L, load_agents);
  lua_pushlightuserdata(L, workers);
  lua_pushboolean(L, worker->batch == 0);
  if (lua_pcall(L, 2, 1, 0) != LUA_OK) {
    pop_error(L, error);
    close_worker(slot);
    return NULL;
  }
  lua_settop(L, STACK_TOP);
  worker->batch = workers->batch;
  return worker;
}

Player *workers_seat(void *context, int worker, int guest, Colour colour, const Game *start,
                     Rng rng, Error *error) {
  Workers *workers = context;
  int offset = (int)colour * LUA_PLAYER_SLOTS;
  if (workers->stays[guest]) {
    lua_rawgeti(workers->host, workers->host_agents, guest);
    return lua_player_seat(&workers->host_players[colour], workers->host,
                           workers->host_slots + offset, start, rng, workers->limits, error);
  }
  Worker *own = ready_worker(workers, worker, error);
  if (!own) return NULL;
  lua_rawgeti(own->L, AGENTS, guest);
  return lua_player_seat(&own->players[colour], own->L, FIRST_SLOT + offset, start, rng,
                         workers->limits, error);
}

bool workers_take_game(void *context, int worker, Game *game, Error *error) {
  Workers *workers = context;
  if (!lua_game_of(game)) return true;
  Worker *own = workers->games_stay ? NULL : ready_worker(workers, worker, error);
  lua_game_of(game)->L = own ? own->L : workers->host;
  return own || workers->games_stay;
}

void workers_close(Workers *workers) {
  for (int i = 0; i < POOL_MAX_WORKERS; i++) close_worker(&workers->workers[i]);
}
