/* golua.Arena: reads a batch from Lua and plays it. golua/arena/ checks what users give it and
 * writes the description that is read here; scripts/types/core.lua lists its fields. */
#include "games.h"
#include "workers.h"

#define ARENA_TYPE "golua.Arena"

enum { SELF = 1, DESCRIPTION };
enum { MAX_ENTRANTS = 10000000, MAX_GAMES = 1000000000 };

typedef struct {
  Arena *arena; /* NULL once closed */
  bool busy;
  Workers workers;
} LuaArena;

static int create(lua_State *L) {
  LuaArena *self = lua_newuserdatauv(L, sizeof *self, 0);
  *self = (LuaArena){0};
  luaL_setmetatable(L, ARENA_TYPE);
  self->arena = arena_create();
  return self->arena ? 1 : luaL_error(L, ERROR_NO_MEMORY);
}

static int finalise(lua_State *L) {
  LuaArena *self = luaL_checkudata(L, SELF, ARENA_TYPE);
  workers_close(&self->workers);
  arena_destroy(self->arena);
  self->arena = NULL;
  return 0;
}

/* Pushes a list from the description, and returns its length. Whatever is pushed stays on the stack
 * until the batch is over, which keeps C's pointers into it good. */
static int push_list(lua_State *L, const char *name, int least, int most) {
  push_field(L, DESCRIPTION, name);
  return check_list(L, lua_gettop(L), least, most);
}

/* Reads the entry on top of the stack, and returns how many entrants it stands for: all of a
 * population's blueprints, all of a cloud's members, or one. */
static int read_entry(lua_State *L, int guests, Entrant *entrant, SharedEntry *shared) {
  int entry = lua_gettop(L), count = 1;
  luaL_checktype(L, entry, LUA_TTABLE);
  *entrant = (Entrant){.spare_eyes = field_flag(L, entry, "spare_eyes")};
  push_field(L, entry, "name");
  entrant->name = check_text(L, lua_gettop(L));
  if (push_field(L, entry, "population") != LUA_TNIL) {
    entrant->population = check_population(L, lua_gettop(L));
    count = entrant->population->shape.blueprints;
  } else if (push_field(L, entry, "shared") != LUA_TNIL) {
    read_shared(L, lua_gettop(L), shared);
    entrant->shared = shared;
    count = cloud_members(&shared->cloud);
  } else {
    entrant->guest = field_int(L, entry, "guest", 1, guests);
  }
  lua_settop(L, entry - 1);
  return count;
}

static void read_entrants(lua_State *L, Colour colour, int guests, Batch *batch) {
  int entries = push_list(L, colour_name(colour), 1, MAX_ENTRANTS), list = lua_gettop(L), count = 0;
  SharedEntry *shared = push_scratch(L, (size_t)entries, sizeof *shared);
  Entrant entrant;
  for (int i = 0; i < entries; i++) {
    lua_rawgeti(L, list, i + 1);
    count += read_entry(L, guests, &entrant, &shared[i]);
    luaL_argcheck(L, count <= MAX_ENTRANTS, DESCRIPTION, "too many entrants");
  }

  Entrant *entrants = push_scratch(L, (size_t)count, sizeof *entrants);
  batch->entrants[colour] = entrants;
  batch->entrant_count[colour] = count;
  for (int i = 0; i < entries; i++) {
    lua_rawgeti(L, list, i + 1);
    for (int members = read_entry(L, guests, &entrant, &shared[i]); entrant.member < members;
         entrant.member++)
      *entrants++ = entrant;
  }
}

/* Pushes a list of copies, which no agent can change under the arena, and returns where it is. */
static int read_starts(lua_State *L, Batch *batch) {
  batch->start_count = push_list(L, "starts", 1, MAX_GAMES);
  int given = lua_gettop(L);
  const Game **starts = push_scratch(L, (size_t)batch->start_count, sizeof(Game *));
  batch->starts = starts;
  lua_createtable(L, batch->start_count, 0);
  for (int i = 0; i < batch->start_count; i++) {
    lua_rawgeti(L, given, i + 1);
    starts[i] = push_position(L, check_position(L, lua_gettop(L)));
    lua_rawseti(L, -3, i + 1);
    lua_pop(L, 1);
  }
  return lua_gettop(L);
}

/* Pushes the blank Games. Without a list of pairs, every black entrant meets every white one. */
static void read_fixtures(lua_State *L, Batch *batch) {
  int blacks = batch->entrant_count[BLACK], whites = batch->entrant_count[WHITE];
  bool listed = push_field(L, DESCRIPTION, "pairs") != LUA_TNIL;
  int list = lua_gettop(L);
  luaL_argcheck(L, listed || (int64_t)blacks * whites <= MAX_GAMES, DESCRIPTION, "too many games");
  batch->fixture_count = listed ? check_list(L, list, 0, MAX_GAMES) : blacks * whites;
  batch->fixtures = push_blank_games(L, batch->entrant_count, batch->fixture_count)->fixtures;
  for (int i = 0, row = 0, column = 0; i < batch->fixture_count; i++) {
    Fixture *fixture = &batch->fixtures[i];
    *fixture = (Fixture){.entrant = {row, column}};
    if (++column == whites) {
      row++;
      column = 0;
    }
    if (!listed) continue;
    lua_rawgeti(L, list, i + 1);
    int pair = lua_gettop(L), length = check_list(L, pair, 2, 3);
    fixture->entrant[BLACK] = item_int(L, pair, 1, 1, blacks) - 1;
    fixture->entrant[WHITE] = item_int(L, pair, 2, 1, whites) - 1;
    fixture->start = length == 3 ? item_int(L, pair, 3, 1, batch->start_count) - 1 : 0;
    lua_pop(L, 1);
  }
}

/* `guests` holds the agent itself for each that stays in this state, and false for the others.
 * Returns how many there are. */
static int read_guests(lua_State *L, Workers *workers, Batch *batch) {
  int guests = push_list(L, "guests", 0, MAX_ENTRANTS);
  workers->host = L;
  workers->host_agents = lua_gettop(L);
  bool *stays = push_scratch(L, (size_t)guests + 1, sizeof *stays);
  workers->stays = stays;
  for (int guest = 1; guest <= guests; guest++) {
    stays[guest] = lua_rawgeti(L, workers->host_agents, guest) == LUA_TTABLE;
    if (stays[guest]) batch->threads = 1;
    lua_pop(L, 1);
  }
  workers->games_stay = field_flag(L, DESCRIPTION, "games_stay");
  if (workers->games_stay) batch->threads = 1;
  push_field(L, DESCRIPTION, "recipes");
  workers->recipes = luaL_checklstring(L, lua_gettop(L), &workers->recipes_length);
  push_field(L, DESCRIPTION, "instruction_limit");
  workers->limits.instructions = luaL_checkinteger(L, lua_gettop(L));
  push_field(L, DESCRIPTION, "move_time");
  workers->limits.seconds = luaL_optnumber(L, lua_gettop(L), 0);
  workers->control = control_of(L);
  workers->batch++;
  workers->host_slots = lua_gettop(L) + 1;
  lua_settop(L, lua_gettop(L) + 2 * LUA_PLAYER_SLOTS);
  return guests;
}

static int play(lua_State *L) {
  LuaArena *self = luaL_checkudata(L, SELF, ARENA_TYPE);
  luaL_argcheck(L, self->arena && !self->busy, SELF, "the arena is closed or in use");
  luaL_checktype(L, DESCRIPTION, LUA_TTABLE);
  lua_settop(L, DESCRIPTION);
  luaL_checkstack(L, 3 * LUA_MINSTACK, NULL);

  push_field(L, DESCRIPTION, "rng");
  Batch batch = {.rng = *check_rng(L, lua_gettop(L)),
                 .first_number = field_int(L, DESCRIPTION, "first", 1, MAX_GAMES) - 1,
                 .shares = field_int(L, DESCRIPTION, "shares", 1, INT_MAX),
                 .kernel = check_kernel(L),
                 .threads = field_int(L, DESCRIPTION, "threads", 1, POOL_MAX_WORKERS),
                 .timed = field_flag(L, DESCRIPTION, "timed"),
                 .strict = field_flag(L, DESCRIPTION, "strict"),
                 .cancelled = &control_of(L)->interrupt->cancelled,
                 .seat_guest = workers_seat,
                 .take_game = workers_take_game,
                 .host = &self->workers};
  batch.share = field_int(L, DESCRIPTION, "share", 0, batch.shares - 1);
  int guests = read_guests(L, &self->workers, &batch);
  read_entrants(L, BLACK, guests, &batch);
  read_entrants(L, WHITE, guests, &batch);
  int starts = read_starts(L, &batch);
  read_fixtures(L, &batch);
  int games = lua_gettop(L);

  Error error;
  self->busy = true;
  bool played = arena_play(self->arena, &batch, &error);
  self->busy = false;
  if (!played) return raise_text(L, error.message);
  lua_pushvalue(L, starts);
  arena_take_log(self->arena, &batch, push_scratch(L, arena_log_bytes(self->arena), 1));
  finish_games(L, games);
  return 1;
}

void bind_arena(lua_State *L) {
  static const luaL_Reg metamethods[] = {{"__gc", finalise}, {NULL, NULL}};
  static const luaL_Reg methods[] = {{"play", play}, {NULL, NULL}};
  define_type(L, ARENA_TYPE, metamethods, methods);
  lua_pushcfunction(L, create);
  lua_setfield(L, -2, "arena");
}
