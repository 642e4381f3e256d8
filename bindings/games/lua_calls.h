/* The calls that every move of a game in Lua makes, with the checks of what they return. They are
 * in C because the instruction count makes each line of Lua about twice as dear. All may raise.
 *
 * They work on a stack that lua_calls_begin has laid out, with a state at RULES_STATE. */
#pragma once

#include "bindings/games/lua_rules.h"

enum { RULES_TABLE = 2, RULES_GAME, RULES_STATE };

/* Above the one argument of a protected call, pushes all that comes before RULES_STATE. */
void lua_calls_begin(lua_State *L, const LuaRules *rules);

/* Replaces the state with the one after the move. */
void lua_calls_play(lua_State *L, const char *move);

typedef struct {
  Colour to_play, winner;
  bool decided; /* the game has named a winner, or a draw */
} Standing;

/* Unless the game is decided, it also pushes the table of moves. */
Standing lua_calls_examine(lua_State *L);

void lua_calls_score(lua_State *L, Colour winner, double points[2]);

/* These two read the table of moves, which is on top of the stack. Items count from 1. */
int lua_calls_count_moves(lua_State *L);
Move lua_calls_move(lua_State *L, const LuaRules *rules, int item);

/* Plays `move`, which the caller has noted, and then random moves, `most` in all at the most. The
 * state stays a Lua value, and is never encoded or hashed. With `renew`, each move gets the call's
 * instructions afresh. */
void lua_calls_play_out(lua_State *L, const LuaRules *rules, Move move, int most, bool renew,
                        RandomPlay *play);
