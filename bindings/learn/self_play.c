/* arena:self_play(description). scripts/types/learn.lua describes what it takes and gives. */
#include "learn/self_play.h"

#include <math.h>

#include "bindings/arena/job.h"
#include "bindings/base/parts.h"
#include "bindings/models/evaluator.h"
#include "bindings/models/family.h"

#define GAMES_TYPE "golua.SelfPlayGames"

/* The games of one job, as a userdata, so that an error cannot leak their buffers. */
typedef struct {
  int count;
  SelfPlayGame games[];
} GameList;

static int release(lua_State *L) {
  GameList *list = luaL_checkudata(L, 1, GAMES_TYPE);
  for (int i = 0; i < list->count; i++) {
    buffer_release(&list->games[i].bytes);
    buffer_release(&list->games[i].values);
    buffer_release(&list->games[i].memos);
  }
  return 0;
}

static SelfPlay read_settings(lua_State *L) {
  SelfPlay settings;
  settings.search.simulations = field_int(L, DESCRIPTION, "simulations", 1, 1000000);
  settings.search.considered = field_int(L, DESCRIPTION, "considered", 1, GAME_MAX_CHOICES);
  settings.search.value_scale = field_number(L, DESCRIPTION, "value_scale", 0, 1000);
  settings.search.lead_weight = field_number(L, DESCRIPTION, "lead_weight", 0, 1);
  settings.search.proofs = field_flag(L, DESCRIPTION, "proofs");
  settings.search.look_ahead = field_flag(L, DESCRIPTION, "look_ahead");
  settings.epsilon = field_number(L, DESCRIPTION, "epsilon", 0, 1);
  settings.opening = field_int(L, DESCRIPTION, "opening", 0, 1000);
  settings.decided = field_number(L, DESCRIPTION, "decided", 0, 1);
  settings.decided_share = field_number(L, DESCRIPTION, "decided_share", 0, 1);
  return settings;
}

/* There is a game for each start. */
static GameList *push_games(lua_State *L, const Game *const *starts, int count) {
  GameList *list = lua_newuserdatauv(L, sizeof *list + (size_t)count * sizeof(SelfPlayGame), 0);
  list->count = count;
  for (int i = 0; i < count; i++) list->games[i] = (SelfPlayGame){.start = starts[i]};
  luaL_setmetatable(L, GAMES_TYPE);
  lua_toclose(L, -1);
  return list;
}

static void push_episode(lua_State *L, const SelfPlayGame *game) {
  lua_createtable(L, 0, 4);
  lua_pushlstring(L, game->bytes.bytes, game->bytes.length);
  lua_setfield(L, -2, "bytes");
  if (game->memos.length > 0) {
    lua_pushlstring(L, game->memos.bytes, game->memos.length);
    lua_setfield(L, -2, "memos");
  }
  set_number(L, "examples", game->examples);
  set_number(L, "result", (game->winner == BLACK) - (game->winner == WHITE));
  const float *values = game->values.bytes;
  int count = (int)(game->values.length / sizeof *values);
  lua_createtable(L, count, 0);
  for (int i = 0; i < count; i++) {
    if (isnan(values[i]))
      lua_pushboolean(L, false);
    else
      lua_pushnumber(L, values[i]);
    lua_rawseti(L, -2, i + 1);
  }
  lua_setfield(L, -2, "values");
}

static int play(lua_State *L) {
  Job *job = begin_job(L);
  SelfPlay settings = read_settings(L);

  push_field(L, DESCRIPTION, "players");
  luaL_checktype(L, -1, LUA_TTABLE);
  push_field(L, -1, "family");
  int family = lua_gettop(L);
  push_evaluator(L, check_family(L, family), 0, family);
  const Model *model = NULL;
  for (int i = 0; i < job->start_count; i++)
    model = opt_evaluator(L, family + 1, job->starts[i])->model;

  GameList *list = push_games(L, job->starts, job->start_count);
  Error error;
  if (!self_play(&job->executor, model, &settings, job->rng, list->games, list->count, &error))
    return raise_error(L, &error);
  lua_newtable(L);
  for (int i = 0; i < list->count; i++) {
    if (!list->games[i].played) continue;
    push_episode(L, &list->games[i]);
    lua_rawseti(L, -2, i + 1);
  }
  return 1;
}

void bind_self_play(lua_State *L) {
  static const luaL_Reg metamethods[] = {{"__gc", release}, {"__close", release}, {NULL, NULL}};
  static const luaL_Reg methods[] = {{"self_play", play}, {NULL, NULL}};
  define_type(L, GAMES_TYPE, metamethods, NULL);
  add_methods(L, ARENA_TYPE, methods);
}
