/* Random play in a game in Lua, for a search that wants only the winner. The state stays a Lua
 * value from move to move, and is never encoded or hashed. */
#pragma once

#include "bindings/games/lua_calls.h"

/* Plays `move` on the state at RULES_STATE, and then random moves, `most` in all at the most. The
 * caller has noted the first. With `renew`, each move gets the call's instructions afresh. It may
 * raise. */
void lua_playout(lua_State *L, const LuaRules *rules, Move move, int most, bool renew,
                 RandomPlay *play);
