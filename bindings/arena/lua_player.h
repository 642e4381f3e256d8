/* A Lua agent behind the player interface.
 *
 * It keeps its Lua values in LUA_PLAYER_SLOTS slots of its state's stack, and does everything that
 * can raise an error inside a protected call: the arena's frames lie between it and any handler.
 * The agent gets a position of its own, which is set to the referee's before every move.
 */
#pragma once

#include "base/player.h"
#include "base/rng.h"
#include "bindings/base/control.h"

enum { LUA_PLAYER_SLOTS = 4 };

typedef struct {
  Player player;
  lua_State *L;
  int slots;         /* the first of them */
  Limits limits;     /* none for golua's own agents */
  ptrdiff_t held;    /* the bytes that it has kept in this game */
  MathRandom random; /* its own, so that neither player can affect what the other draws */
  char origin[LUA_IDSIZE + 16];
} LuaPlayer;

/* What a player is given for a game. */
typedef struct {
  Colour colour;
  const Game *start;
  Rng rng;
  Limits limits;
  bool answerable; /* if it is isolated: an engine of its own that never gets ready is its fault */
  bool patient; /* likewise: one of golua's searches may take any time, unless there is a clock */
} Seat;

/* Starts a game for the golua.Agent on top of the stack, and pops it. NULL if the agent fails to
 * start. */
Player *lua_player_start(LuaPlayer *player, lua_State *L, int slots, const Seat *seat,
                         Error *error);
