/* The host's games and functions, as globals of an engine. */
#include <math.h>
#include <string.h>

#include "bindings/evolve/genome.h"
#include "bindings/games/position.h"
#include "bindings/host/game.h"

typedef struct {
  const char *name;
  const golua_Game *game;
  golua_Engine *sandbox;
  bool sent;
} Gift;

/* Pushes one of the Lua side's functions, and its arguments. */
static Gift *push_gift(lua_State *L, const char *function) {
  Gift *gift = lua_touserdata(L, 2);
  lua_getfield(L, 1, function);
  lua_pushstring(L, gift->name);
  push_position(L, gift->game->game);
  return gift;
}

static int set_game(lua_State *L) {
  push_gift(L, "set");
  lua_call(L, 2, 0);
  return 0;
}

/* This runs in the game's own engine. */
static int send_game(lua_State *L) {
  Gift *gift = push_gift(L, "pack_game");
  lua_call(L, 2, 1);
  size_t length = 0;
  const char *bytes = luaL_checklstring(L, -1, &length);
  gift->sent = sandbox_ask(gift->sandbox, "unpack_game", bytes, length) != NULL;
  return 0;
}

bool golua_set_game(golua_Engine *engine, const char *name, const golua_Game *game) {
  Gift gift = {name, game, engine, false};
  if (!engine->sandbox) return engine_call(engine, set_game, &gift, LUA_NOREF);
  if (engine_call(game->engine, send_game, &gift, LUA_NOREF)) return gift.sent;
  return engine_fail(engine, "%s", game->engine->error);
}

/* One of the host's functions. A copy is the upvalue of the C function that calls it. */
typedef struct {
  golua_Engine *engine;
  golua_Player *player;
  golua_Fitness *fitness;
  void *data;
  const char *name; /* only while it is being set */
} Callback;

/* The host's function has returned `problem`. */
static void return_from(lua_State *L, const Callback *callback, const char *problem) {
  engine_return_from_host(callback->engine);
  if (atomic_load(&callback->engine->interrupt.cancelled)) raise_interrupted(L);
  if (!problem) return;
  lua_pushstring(L, problem);
  raise_kind(L, ERROR_FAILURE);
}

/* Takes a position, and returns a move. */
static int call_player(lua_State *L) {
  const Callback *callback = lua_touserdata(L, lua_upvalueindex(1));
  golua_Game game = game_view(callback->engine, push_position(L, check_position(L, 1)));
  int64_t action = -1;
  engine_visit_host(L, callback->engine);
  return_from(L, callback, callback->player(&game, &action, callback->data));
  char name[GOLUA_NAME_BYTES];
  if (!golua_game_name(&game, action, name)) {
    lua_pushstring(L, callback->engine->error);
    return raise_kind(L, ERROR_ILLEGAL_MOVE);
  }
  lua_pushstring(L, name);
  return 1;
}

/* Reads the genome or the list on top of the stack. */
static void read_row(lua_State *L, int columns, double *row) {
  if (lua_isuserdata(L, -1)) {
    const Genome *genome = check_genome(L, -1);
    check_gene_count(L, genome, columns);
    memcpy(row, genome->genes, (size_t)columns * sizeof *row);
    return;
  }
  for (int i = 0; i < columns; i++, lua_pop(L, 1))
    row[i] = lua_geti(L, -1, i + 1) == LUA_TNUMBER ? lua_tonumber(L, -1) : NAN;
}

/* Takes the counts of rows and columns, and a function that gives each row. Returns a list. */
static int call_fitness(lua_State *L) {
  const Callback *callback = lua_touserdata(L, lua_upvalueindex(1));
  int rows = check_int(L, 1, 1, INT_MAX), columns = check_int(L, 2, 0, INT_MAX);
  double *matrix = push_scratch(L, (size_t)rows, (size_t)columns * sizeof *matrix);
  double *fitness = push_scratch(L, (size_t)rows, sizeof *fitness);
  for (int i = 0; i < rows; i++, lua_pop(L, 1)) {
    lua_pushvalue(L, 3);
    lua_pushinteger(L, i + 1);
    lua_call(L, 1, 1);
    read_row(L, columns, matrix + (ptrdiff_t)i * columns);
    fitness[i] = NAN;
  }
  engine_visit_host(L, callback->engine);
  return_from(L, callback, callback->fitness(matrix, rows, columns, fitness, callback->data));
  lua_createtable(L, rows, 0);
  for (int i = 0; i < rows; i++) {
    lua_pushnumber(L, fitness[i]);
    lua_rawseti(L, -2, i + 1);
  }
  return 1;
}

static int set_callback(lua_State *L) {
  const Callback *callback = lua_touserdata(L, 2);
  if (!callback->player && !callback->fitness) return luaL_error(L, "the function is NULL");
  lua_getfield(L, 1, callback->player ? "set_player" : "set_fitness");
  lua_pushstring(L, callback->name);
  *(Callback *)lua_newuserdatauv(L, sizeof *callback, 0) = *callback;
  lua_pushcclosure(L, callback->player ? call_player : call_fitness, 1);
  lua_call(L, 2, 0);
  return 0;
}

bool golua_set_player(golua_Engine *engine, const char *name, golua_Player *player, void *data) {
  return engine_call(engine, set_callback, &(Callback){engine, player, NULL, data, name},
                     LUA_NOREF);
}

bool golua_set_fitness(golua_Engine *engine, const char *name, golua_Fitness *fitness, void *data) {
  return engine_call(engine, set_callback, &(Callback){engine, NULL, fitness, data, name},
                     LUA_NOREF);
}
