/* A Lua agent that plays its game in a process of its own.
 *
 * The process is a fork, made when the game starts, of the thread that referees it. So it has the
 * Lua state, the agent and the position already, and runs an ordinary LuaPlayer. After that only
 * moves go to it, and only decisions come back. The game is just the one that would have been
 * played in one process.
 *
 * Nothing that comes back is believed unchecked, and whatever becomes of the process is a forfeit.
 */
#pragma once

#include "bindings/arena/lua_player.h"

/* Like lua_player_start. The player is freed when it leaves. */
Player *isolated_player_start(lua_State *L, int slots, const Seat *seat, Error *error);
