/* arena:self_play(description). scripts/types/learn.lua describes what it takes and gives. */
#include "learn/self_play.h"

#include "bindings/arena/job.h"
#include "bindings/base/options.h"
#include "bindings/base/parts.h"
#include "bindings/models/evaluator.h"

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
  push_numbers(L, game->values.bytes, (int)(game->values.length / sizeof(double)));
  lua_setfield(L, -2, "values");
}

static int play(lua_State *L) {
  Job *job = begin_job(L);
  job->workers.searches = true;
  SelfPlay settings;
  read_options(L, DESCRIPTION, self_play_options, &settings, false);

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
  set_options(L, "self_play_options", self_play_options);
}
