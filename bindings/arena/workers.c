#include "bindings/arena/workers.h"

#include <lualib.h>
#include <stdlib.h>

#include "base/checksum.h"
#include "bindings/arena/isolated.h"
#include "bindings/arena/together.h"
#include "bindings/games/lua_game.h"

/* A worker's stack: the batch's agents, then each colour's slots. */
enum { AGENTS = 1, FIRST_SLOT, STACK_TOP = AGENTS + 2 * LUA_PLAYER_SLOTS };

enum { MOST_APART = 1000000 };

struct WorkerState {
  lua_State *L;
  uint64_t batch; /* the one its agents belong to; 0 until the state is ready */
  LuaPlayer players[2];
  Together together;
  /* After a failure to play together, so many games are played apart, and more after the next. */
  uint64_t failed; /* the checksum of those agents' records */
  int apart, next_apart;
};

static void push_worker_function(lua_State *L, const char *name) {
  lua_getglobal(L, "require");
  lua_pushliteral(L, "golua.worker");
  lua_call(L, 1, 1);
  lua_getfield(L, -1, name);
}

/* Takes the Workers and whether the state is new, and returns the batch's agents. */
static int load_agents(lua_State *L) {
  const Workers *workers = lua_touserdata(L, 1);
  if (lua_toboolean(L, 2)) {
    luaL_openlibs(L);
    control_install(L, workers->control->open_library)->interrupt = workers->control->interrupt;
    lua_pushcfunction(L, workers->control->open_library);
    lua_call(L, 0, 0);
  }
  control_of(L)->in_force =
      (Limits){.instructions = workers->limits.instructions, .bytes = workers->limits.bytes};
  push_worker_function(L, "begin");
  lua_pushlstring(L, workers->records, workers->records_length);
  lua_call(L, 1, 1);
  luaL_checktype(L, -1, LUA_TTABLE);
  return 1;
}

static void close_worker(WorkerState **slot) {
  if (*slot && (*slot)->L) lua_close((*slot)->L);
  free(*slot);
  *slot = NULL;
}

static WorkerState *ready_worker(Workers *workers, int number, Error *error) {
  WorkerState **slot = &workers->workers[number];
  if (!*slot) *slot = calloc(1, sizeof **slot);
  WorkerState *worker = *slot;
  if (worker && !worker->L) worker->L = luaL_newstate();
  if (!worker || !worker->L || !lua_checkstack(worker->L, STACK_TOP + LUA_MINSTACK)) {
    error_no_memory(error);
    return NULL;
  }
  if (worker->batch == workers->batch) return worker;

  lua_State *L = worker->L;
  lua_settop(L, 0);
  lua_pushcfunction(L, load_agents);
  lua_pushlightuserdata(L, workers);
  lua_pushboolean(L, worker->batch == 0);
  /* Loading runs no user's code, and a new state cannot note an error's kind yet. */
  int status = lua_pcall(L, 2, 1, 0);
  if (status != LUA_OK) {
    pop_error(L, error_kind_of(L, status, &(ErrorNote){0}), error);
    close_worker(slot);
    return NULL;
  }
  lua_settop(L, STACK_TOP);
  worker->batch = workers->batch;
  return worker;
}

Player *workers_start_agent(void *context, int worker, int agent, Colour colour, const Game *start,
                            Rng rng, Error *error) {
  Workers *workers = context;
  bool stays = workers->stays[agent];
  WorkerState *own = stays ? NULL : ready_worker(workers, worker, error);
  if (!stays && !own) return NULL;
  lua_State *L = stays ? workers->host : own->L;
  int slots = (stays ? workers->host_slots : FIRST_SLOT) + (int)colour * LUA_PLAYER_SLOTS;
  Seat seat = {colour, start, rng, workers->limits, workers->answerable, workers->patient};
  lua_rawgeti(L, stays ? workers->host_agents : AGENTS, agent);
  if (workers->isolated[agent] && !control_of(L)->shared)
    return isolated_player_start(L, slots, &seat, error);
  LuaPlayer *players = stays ? workers->host_players : own->players;
  return lua_player_start(&players[colour], L, slots, &seat, error);
}

bool workers_take_game(void *context, int worker, Game *game, Error *error) {
  Workers *workers = context;
  if (!lua_game_of(game)) return true;
  WorkerState *own = workers->games_stay ? NULL : ready_worker(workers, worker, error);
  lua_game_of(game)->L = own ? own->L : workers->host;
  lua_game_of(game)->remembers = workers->searches;
  return own || workers->games_stay;
}

bool workers_play_together(void *context, Arena *arena, Pairing *pairing, Worker *worker) {
  Workers *workers = context;
  Error error;
  WorkerState *own = ready_worker(workers, worker->number, &error);
  if (!own) return false;
  if (!own->together.started) {
    uint64_t records = checksum(workers->records, workers->records_length);
    if (records != own->failed) own->apart = own->next_apart = 0;
    own->failed = records;
    if (own->apart > 0) {
      own->apart--;
      return false;
    }
  }
  Fixture fixture = {arena, pairing, worker, own->L, workers->limits};
  if (together_play(&own->together, fixture)) return true;
  if (own->next_apart < MOST_APART) own->next_apart = 4 * own->next_apart + 8;
  own->apart = own->next_apart;
  return false;
}

void workers_end_batch(Workers *workers) {
  for (int i = 0; i < POOL_MAX_WORKERS; i++)
    if (workers->workers[i]) together_stop(&workers->workers[i]->together);
}

static int list_loaded(lua_State *L) {
  push_worker_function(L, "loaded");
  lua_call(L, 0, 1);
  return 1;
}

void workers_push_loaded(const Workers *workers, lua_State *L) {
  lua_newtable(L);
  for (int i = 0, count = 0; i < POOL_MAX_WORKERS; i++) {
    const WorkerState *worker = workers->workers[i];
    if (!worker || worker->batch != workers->batch) continue;
    lua_settop(worker->L, STACK_TOP);
    lua_pushcfunction(worker->L, list_loaded);
    ErrorKind kind = protected_call(worker->L, 0, 1);
    size_t length = 0;
    const char *text =
        lua_type(worker->L, -1) == LUA_TSTRING ? lua_tolstring(worker->L, -1, &length) : "";
    lua_pushlstring(L, text, length);
    if (kind != ERROR_NONE) raise_kind(L, kind);
    lua_rawseti(L, -2, ++count);
  }
}

void workers_close(Workers *workers) {
  for (int i = 0; i < POOL_MAX_WORKERS; i++) close_worker(&workers->workers[i]);
}
