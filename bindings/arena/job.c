#include "bindings/arena/job.h"

#include <string.h>

#include "bindings/base/parts.h"
#include "bindings/base/rng.h"
#include "bindings/games/position.h"
#include "bindings/models/list.h"

enum { MAX_AGENTS = 10000000, MAX_STARTS = 1000000000 };

static int create(lua_State *L) {
  memset(lua_newuserdatauv(L, sizeof(Job), 0), 0, sizeof(Job));
  luaL_setmetatable(L, ARENA_TYPE);
  return 1;
}

static int finalise(lua_State *L) {
  Job *self = luaL_checkudata(L, SELF, ARENA_TYPE);
  workers_close(&self->workers);
  executor_release(&self->executor);
  arena_release(&self->arena);
  self->closed = true;
  return 0;
}

int push_list(lua_State *L, const char *name, int least, int most) {
  push_field(L, DESCRIPTION, name);
  return check_list(L, lua_gettop(L), least, most);
}

/* Pushes the list of copies first. */
static void read_starts(lua_State *L, Job *self) {
  lua_newtable(L);
  int count = push_list(L, "starts", 1, MAX_STARTS), given = lua_gettop(L);
  const Game **starts = push_scratch(L, (size_t)count, sizeof(Game *));
  for (int i = 0; i < count; i++) {
    lua_rawgeti(L, given, i + 1);
    starts[i] = push_position(L, check_position(L, lua_gettop(L)));
    lua_rawseti(L, STARTS, i + 1);
    lua_pop(L, 1);
  }
  self->starts = starts;
  self->start_count = count;
}

/* `local_agents` holds the agent itself for each that stays in this state, and false for the
 * others. Returns whether any code stays, since the job can then have only this thread. */
static bool read_agents(lua_State *L, Job *self) {
  Workers *workers = &self->workers;
  self->agent_count = push_list(L, "local_agents", 0, MAX_AGENTS);
  workers->host = L;
  workers->host_agents = lua_gettop(L);
  workers->games_stay = field_flag(L, DESCRIPTION, "games_stay");
  workers->answerable = field_flag(L, DESCRIPTION, "answerable");
  workers->patient = field_flag(L, DESCRIPTION, "patient");
  bool *stays = push_scratch(L, (size_t)self->agent_count + 1, sizeof *stays),
       any = workers->games_stay;
  workers->stays = stays;
  bool *isolated = push_scratch(L, (size_t)self->agent_count + 1, sizeof *isolated);
  workers->isolated = isolated;
  push_list(L, "isolated", self->agent_count, self->agent_count);
  for (int agent = 1; agent <= self->agent_count; agent++) {
    lua_rawgeti(L, -1, agent);
    isolated[agent] = lua_toboolean(L, -1);
    lua_pop(L, 1);
    stays[agent] = lua_rawgeti(L, workers->host_agents, agent) == LUA_TTABLE;
    any |= stays[agent];
#ifdef GOLUA_FORK_ALONE
    /* A sanitizer's allocator stays locked in a fork, if another thread was in it. */
    any |= isolated[agent];
#endif
    lua_pop(L, 1);
  }
  return any;
}

Job *begin_job(lua_State *L) {
  Job *self = luaL_checkudata(L, SELF, ARENA_TYPE);
  luaL_argcheck(L, !self->closed && !self->executor.busy, SELF, "the arena is closed or in use");
  luaL_checktype(L, DESCRIPTION, LUA_TTABLE);
  lua_settop(L, DESCRIPTION);
  luaL_checkstack(L, 3 * LUA_MINSTACK, NULL);

  read_starts(L, self);
  push_field(L, DESCRIPTION, "rng");
  self->rng = *check_rng(L, lua_gettop(L));

  Executor *executor = &self->executor;
  Workers *workers = executor->host = &self->workers;
  executor->threads = field_int(L, DESCRIPTION, "threads", 1, POOL_MAX_WORKERS);
  if (read_agents(L, self)) executor->threads = 1;
  executor->cancelled = &control_of(L)->interrupt->cancelled;
  executor->take_game = workers_take_game;
  bool shared = push_field(L, DESCRIPTION, "dealer") == LUA_TLIGHTUSERDATA;
  executor->dealer = shared ? lua_touserdata(L, -1) : NULL;

  push_field(L, DESCRIPTION, "records");
  workers->records = luaL_checklstring(L, lua_gettop(L), &workers->records_length);
  push_field(L, DESCRIPTION, "instruction_limit");
  workers->limits.instructions = luaL_checkinteger(L, lua_gettop(L));
  workers->limits.bytes = (ptrdiff_t)field_int(L, DESCRIPTION, "memory_limit", 1, INT_MAX) << 20;
  push_field(L, DESCRIPTION, "move_time");
  workers->limits.seconds = luaL_optnumber(L, lua_gettop(L), 0);
  workers->control = control_of(L);
  workers->searches = false;
  workers->batch++;
  workers->host_slots = lua_gettop(L) + 1;
  lua_settop(L, lua_gettop(L) + 2 * LUA_PLAYER_SLOTS);
  return self;
}

const Design *push_job_design(lua_State *L, const Job *job, unsigned heads) {
  push_field(L, DESCRIPTION, "model");
  push_field(L, DESCRIPTION, "shape");
  const Design *design = push_trainable_design(L, lua_gettop(L) - 1);
  if ((design->type->heads & heads) != heads)
    luaL_error(L, "a %s model does not predict all that this job trains", design->type->name);
  Error error;
  for (int i = 0; i < job->start_count; i++)
    if (!design->type->fits(design, job->starts[i], &error)) raise_error(L, &error);
  return design;
}

static int loaded(lua_State *L) {
  const Job *self = luaL_checkudata(L, SELF, ARENA_TYPE);
  luaL_argcheck(L, !self->executor.busy, SELF, "the arena is in use");
  workers_push_loaded(&self->workers, L);
  return 1;
}

void bind_job(lua_State *L) {
  static const luaL_Reg methods[] = {{"loaded", loaded}, {NULL, NULL}};
  static const luaL_Reg metamethods[] = {{"__gc", finalise}, {NULL, NULL}};
  define_type(L, ARENA_TYPE, metamethods, methods);
  set_function(L, "arena", create);
}
