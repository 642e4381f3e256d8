#include "lua_player.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "control.h"

/* The slots, in the order of a call: move(self, pos, rng). */
enum { MOVE, SELF, POSITION, STREAM };

void pop_error(lua_State *L, Error *error) {
  error_set(error, "%s", lua_type(L, -1) == LUA_TSTRING ? lua_tostring(L, -1) : "unknown error");
  lua_pop(L, 1);
}

static Decision read_decision(const LuaPlayer *player, const Game *game, Move *move, Error *error) {
  lua_State *L = player->L;
  if (lua_type(L, -1) != LUA_TSTRING) {
    error_set(error, "%s: move returned %s%s, not a move or \"resign\"", player->origin,
              lua_isnil(L, -1) ? "" : "a ", luaL_typename(L, -1));
    return PLAYER_FAILS;
  }
  const char *text = lua_tostring(L, -1);
  bool whole = strlen(text) == lua_rawlen(L, -1);
  if (whole && game->type->parse_move(game, text, move)) return PLAYER_MOVES;
  if (whole && strcasecmp(text, "resign") == 0) return PLAYER_RESIGNS;
  error_set(error, "%s: move returned \"%.40s\", which is no move on this board", player->origin,
            text);
  return PLAYER_FAILS;
}

static Decision decide(Player *self, const Game *game, Move *move, Error *error) {
  const LuaPlayer *player = (LuaPlayer *)self;
  lua_State *L = player->L;
  if (!game->type->assign(lua_touserdata(L, player->slots + POSITION), game)) {
    error_set(error, ERROR_NO_MEMORY);
    return PLAYER_FAILS;
  }
  for (int slot = MOVE; slot <= STREAM; slot++) lua_pushvalue(L, player->slots + slot);
  if (control_call(L, 3, 1, player->limit) != LUA_OK) {
    pop_error(L, error);
    return PLAYER_FAILS;
  }
  Decision decision = read_decision(player, game, move, error);
  lua_pop(L, 1);
  return decision;
}

typedef struct {
  LuaPlayer *player;
  const Game *start;
  Rng rng;
} Seating;

/* Takes the agent and a Seating, and returns the slots' values. */
static int begin_game(lua_State *L) {
  const Seating *seating = lua_touserdata(L, 2);
  LuaPlayer *player = seating->player;
  lua_getfield(L, 1, "begin");
  lua_pushvalue(L, 1);
  lua_pushinteger(L, (lua_Integer)rng_branch(seating->rng, 0).state);
  lua_call(L, 2, 2);
  if (lua_toboolean(L, -1)) player->limit = 0; /* a shipped agent */
  lua_pop(L, 1);

  if (lua_getfield(L, -1, "move") != LUA_TFUNCTION) return luaL_error(L, "it has no move function");
  lua_Debug function;
  lua_pushvalue(L, -1);
  lua_getinfo(L, ">S", &function);
  (void)snprintf(player->origin, sizeof player->origin, "%s:%d", function.short_src,
                 function.linedefined);
  lua_insert(L, -2);
  push_position(L, seating->start);
  push_rng(L, seating->rng);
  return LUA_PLAYER_SLOTS;
}

Player *lua_player_seat(LuaPlayer *player, lua_State *L, int slots, const Game *start, Rng rng,
                        lua_Integer limit, Error *error) {
  *player = (LuaPlayer){.player = {.decide = decide, .origin = player->origin},
                        .L = L,
                        .slots = slots,
                        .limit = limit};
  Seating seating = {player, start, rng};
  lua_pushcfunction(L, begin_game);
  lua_insert(L, -2);
  lua_pushlightuserdata(L, &seating);
  if (control_call(L, 2, LUA_PLAYER_SLOTS, limit) != LUA_OK) {
    pop_error(L, error);
    return NULL;
  }
  for (int slot = STREAM; slot >= MOVE; slot--) lua_replace(L, slots + slot);
  return &player->player;
}
