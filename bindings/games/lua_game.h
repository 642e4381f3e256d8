/* A game written in Lua, behind the game interface.
 *
 * Its states are kept as bytes, each with its legal moves, turn, result and hash. So undo, copying
 * and hashing need no Lua, and a position can move to another thread. Whatever does need Lua runs
 * in a protected call, in the state that last took the position.
 */
#pragma once

#include "base/buffer.h"
#include "bindings/games/lua_rules.h"
#include "bindings/games/transitions.h"

typedef struct {
  Game game;
  LuaRules *rules;
  lua_State *L;
  bool busy;     /* its rules are running, and must not be able to reach it */
  Buffer frames; /* one for the start, and one for each move */
  Buffer states, choices;
  bool remembers; /* it keeps `transitions`, as a position that is searched should */
  Transitions transitions;
} LuaGame;

extern const GameType lua_game;

/* Starts a game in storage readied by lua_game.init, once its `rules` are set. */
bool lua_game_start(LuaGame *self, lua_State *L, Error *error);

/* Pushes a new copy of the present state. May raise. */
void lua_game_push_state(lua_State *L, const LuaGame *self);

/* Whose piece the game's function `at` says is on a point, or NOBODY. */
bool lua_game_piece_at(const Game *game, const char *point, Colour *colour, Error *error);

/* The Lua game behind `game`, or NULL if it is some other game. */
static inline LuaGame *lua_game_of(const Game *game) {
  return game->type == &lua_game ? (LuaGame *)game : NULL;
}
