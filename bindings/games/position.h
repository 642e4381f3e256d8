/* golua.Position, in any game. The userdata is the Game's storage. */
#pragma once

#include "bindings/base/check.h"

#define POSITION_TYPE "golua.Position"

Game *check_position(lua_State *L, int arg);

/* The cell that an argument such as "E5" names, in a game that is written in C. */
int check_cell(lua_State *L, int arg, const Game *game);

/* Raises if a method that takes only its position was given more, which it would have to ignore. */
void refuse_arguments(lua_State *L);

/* Pushes storage for a position, to be started or assigned to before Lua can see it. */
Game *push_blank_position(lua_State *L, const GameType *type);

/* Pushes a copy. */
Game *push_position(lua_State *L, const Game *source);

void push_move(lua_State *L, const Game *game, Move move);
void push_moves(lua_State *L, const Game *game, const Move *moves, int count);

/* The same, into a field of the table on top of the stack. */
void set_move(lua_State *L, const char *name, const Game *game, Move move);
void set_moves(lua_State *L, const char *name, const Game *game, const Move *moves, int count);

/* Pushes a table of values by move. */
void push_values(lua_State *L, const Game *game, const Move *moves, const double *values,
                 int count);

/* Pushes a table for the names of the game's moves, in which push_known_move finds a name several
 * times as fast as push_move makes one. Pushes nil if the game has no slot `notation`. */
void push_move_names(lua_State *L, const Game *game);
void push_known_move(lua_State *L, int names, const Game *game, Move move);

/* Returns true; or, for an illegal move, nil and "MOVE: why", with the move taken from argument 2.
 * Raises any other error. */
int push_play_result(lua_State *L, bool played, const Error *error);
