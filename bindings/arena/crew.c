#include "bindings/arena/crew.h"

#include "bindings/arena/isolated.h"
#include "bindings/base/parts.h"
#include "bindings/games/position.h"

enum { MAX_GUESTS = 10000000, MAX_STARTS = 1000000000 };

static int create(lua_State *L) {
  LuaArena *self = lua_newuserdatauv(L, sizeof *self, 0);
  *self = (LuaArena){0};
  luaL_setmetatable(L, ARENA_TYPE);
  self->arena = arena_create();
  return self->arena ? 1 : raise_no_memory(L);
}

static int finalise(lua_State *L) {
  LuaArena *self = luaL_checkudata(L, SELF, ARENA_TYPE);
  workers_close(&self->workers);
  arena_destroy(self->arena);
  self->arena = NULL;
  return 0;
}

int push_list(lua_State *L, const char *name, int least, int most) {
  push_field(L, DESCRIPTION, name);
  return check_list(L, lua_gettop(L), least, most);
}

const Game *const *push_starts(lua_State *L, int *count) {
  *count = push_list(L, "starts", 1, MAX_STARTS);
  int given = lua_gettop(L);
  const Game **starts = push_scratch(L, (size_t)*count, sizeof(Game *));
  lua_createtable(L, *count, 0);
  for (int i = 0; i < *count; i++) {
    lua_rawgeti(L, given, i + 1);
    starts[i] = push_position(L, check_position(L, lua_gettop(L)));
    lua_rawseti(L, -3, i + 1);
    lua_pop(L, 1);
  }
  return starts;
}

/* `guests` holds the agent itself for each that stays in this state, and false for the others.
 * Returns whether any code stays, since the job can then have only this thread. */
static bool read_guests(lua_State *L, LuaArena *self) {
  Workers *workers = &self->workers;
  self->guests = push_list(L, "guests", 0, MAX_GUESTS);
  workers->host = L;
  workers->host_agents = lua_gettop(L);
  workers->games_stay = field_flag(L, DESCRIPTION, "games_stay");
  workers->answerable = field_flag(L, DESCRIPTION, "answerable");
  workers->patient = field_flag(L, DESCRIPTION, "patient");
  bool *stays = push_scratch(L, (size_t)self->guests + 1, sizeof *stays), any = workers->games_stay;
  workers->stays = stays;
  bool *isolated = push_scratch(L, (size_t)self->guests + 1, sizeof *isolated);
  workers->isolated = isolated;
  push_list(L, "isolated", self->guests, self->guests);
  for (int guest = 1; guest <= self->guests; guest++) {
    lua_rawgeti(L, -1, guest);
    isolated[guest] = lua_toboolean(L, -1);
    lua_pop(L, 1);
    stays[guest] = lua_rawgeti(L, workers->host_agents, guest) == LUA_TTABLE;
    any |= stays[guest];
#ifdef GOLUA_FORK_ALONE /* A sanitizer's allocator stays locked in a fork, if another thread was   \
                           in it. */
    any |= isolated[guest];
#endif
    lua_pop(L, 1);
  }
  return any;
}

LuaArena *begin_job(lua_State *L, Crew *crew) {
  LuaArena *self = luaL_checkudata(L, SELF, ARENA_TYPE);
  luaL_argcheck(L, self->arena && !self->busy, SELF, "the arena is closed or in use");
  luaL_checktype(L, DESCRIPTION, LUA_TTABLE);
  lua_settop(L, DESCRIPTION);
  luaL_checkstack(L, 3 * LUA_MINSTACK, NULL);

  Workers *workers = &self->workers;
  *crew = (Crew){.pool = arena_pool(self->arena),
                 .threads = field_int(L, DESCRIPTION, "threads", 1, POOL_MAX_WORKERS),
                 .cancelled = &control_of(L)->interrupt->cancelled,
                 .take_game = workers_take_game,
                 .host = workers};
  if (push_field(L, DESCRIPTION, "dealer") == LUA_TLIGHTUSERDATA)
    crew->dealer = lua_touserdata(L, -1);
  if (read_guests(L, self)) crew->threads = 1;
  push_field(L, DESCRIPTION, "records");
  workers->records = luaL_checklstring(L, lua_gettop(L), &workers->records_length);
  push_field(L, DESCRIPTION, "instruction_limit");
  workers->limits.instructions = luaL_checkinteger(L, lua_gettop(L));
  workers->limits.bytes = (ptrdiff_t)field_int(L, DESCRIPTION, "memory_limit", 1, INT_MAX) << 20;
  push_field(L, DESCRIPTION, "move_time");
  workers->limits.seconds = luaL_optnumber(L, lua_gettop(L), 0);
  workers->control = control_of(L);
  workers->batch++;
  workers->host_slots = lua_gettop(L) + 1;
  lua_settop(L, lua_gettop(L) + 2 * LUA_PLAYER_SLOTS);
  return self;
}

static int loaded(lua_State *L) {
  const LuaArena *self = luaL_checkudata(L, SELF, ARENA_TYPE);
  luaL_argcheck(L, !self->busy, SELF, "the arena is in use");
  workers_push_loaded(&self->workers, L);
  return 1;
}

void bind_crew(lua_State *L) {
  static const luaL_Reg methods[] = {{"loaded", loaded}, {NULL, NULL}};
  static const luaL_Reg metamethods[] = {{"__gc", finalise}, {NULL, NULL}};
  define_type(L, ARENA_TYPE, metamethods, methods);
  lua_pushcfunction(L, create);
  lua_setfield(L, -2, "arena");
  bind_isolated(L);
}
