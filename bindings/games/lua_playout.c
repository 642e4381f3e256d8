#include "bindings/games/lua_playout.h"

#include "base/playouts.h"
#include "bindings/base/control.h"
#include "bindings/base/serial/format.h"
#include "os/clock.h"

/* Replaces the table on top of the stack with a deep copy. */
static void copy_table(lua_State *L, int depth) {
  int table = lua_gettop(L), items = (int)lua_rawlen(L, table);
  if (depth > SERIAL_MOST_STATE_DEPTH || lua_getmetatable(L, table))
    luaL_error(L, "a state may not hold a table with a metatable, nor nest over %d deep",
               SERIAL_MOST_STATE_DEPTH);
  luaL_checkstack(L, LUA_MINSTACK / 2, NULL);
  lua_createtable(L, items < GAME_MAX_CELLS ? items : GAME_MAX_CELLS, items > 0 ? 0 : 4);
  for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1)) {
    if (lua_istable(L, -1)) copy_table(L, depth + 1);
    lua_pushvalue(L, -2);
    lua_pushvalue(L, -2);
    lua_rawset(L, table + 1);
  }
  lua_replace(L, table);
}

void lua_playout(lua_State *L, const LuaRules *rules, Move move, int most, bool renew,
                 RandomPlay *play) {
  for (int played = 1;; played++) {
    lua_calls_play(L, rules->names[move].text);
    Standing standing = lua_calls_examine(L);
    int count = standing.decided || played == most ? 0 : lua_calls_count_moves(L);
    play->winner = standing.winner;
    play->finished = count == 0;
    if (play->finished || (play->deadline > 0 && os_wall_seconds() >= play->deadline)) return;

    move = lua_calls_move(L, rules, rng_below(play->rng, count) + 1);
    if (!buffer_append(play->turns, &(Turn){move, standing.to_play}, sizeof(Turn)))
      raise_no_memory(L);
    lua_settop(L, RULES_STATE);
    /* The rules were promised a private copy, and may have put a table of their own in the state.
     */
    if (lua_istable(L, RULES_STATE)) copy_table(L, 1);
    if (renew) control_renew(L);
  }
}
