#include "bindings/games/lua_calls.h"

#include <math.h>
#include <string.h>

#include "base/playouts.h"
#include "bindings/base/control.h"
#include "bindings/base/serial/format.h"
#include "os/clock.h"

/* The list part of the table that script.lua builds. */
enum { GAME = 1, PLAY, WINNER, TO_PLAY, MOVES, SCORE };

void lua_calls_begin(lua_State *L, const LuaRules *rules) {
  lua_rules_push(L, rules);
  lua_rawgeti(L, RULES_TABLE, GAME);
}

/* Raises, about the value at `index`. */
static void refuse(lua_State *L, const char *part, const char *wanted, int index) {
  index = lua_absindex(L, index);
  lua_getfield(L, RULES_TABLE, "refuse");
  lua_pushstring(L, part);
  lua_pushstring(L, wanted);
  lua_pushvalue(L, index);
  lua_call(L, 3, 0);
}

/* Pushes a function of the game's and its first two arguments. */
static void push_method(lua_State *L, int method) {
  lua_rawgeti(L, RULES_TABLE, method);
  lua_pushvalue(L, RULES_GAME);
  lua_pushvalue(L, RULES_STATE);
}

static void call_method(lua_State *L, int method, int results) {
  push_method(L, method);
  lua_call(L, 2, results);
}

void lua_calls_play(lua_State *L, const char *move) {
  push_method(L, PLAY);
  lua_pushstring(L, move);
  lua_call(L, 3, 1);
  int type = lua_type(L, RULES_STATE);
  if (lua_type(L, -1) == type) {
    lua_copy(L, -1, RULES_STATE);
  } else if (type != LUA_TTABLE) {
    lua_pushfstring(L, "the next state, since a %s cannot be changed", lua_typename(L, type));
    refuse(L, "what play returns", lua_tostring(L, -1), -2);
  }
  lua_pop(L, 1);
}

enum { NO_SIDE = NOBODY + 1 };

/* A Colour, with NOBODY for "draw", or else NO_SIDE. */
static int read_side(lua_State *L, int index) {
  size_t length = 0;
  const char *text = lua_type(L, index) == LUA_TSTRING ? lua_tolstring(L, index, &length) : "";
  if (length == 5 && memcmp(text, "black", 5) == 0) return BLACK;
  if (length == 5 && memcmp(text, "white", 5) == 0) return WHITE;
  return length == 4 && memcmp(text, "draw", 4) == 0 ? NOBODY : NO_SIDE;
}

Standing lua_calls_examine(lua_State *L) {
  call_method(L, WINNER, 1);
  call_method(L, TO_PLAY, 1);
  bool decided = lua_toboolean(L, -2);
  int winner = decided ? read_side(L, -2) : NOBODY, to_play = read_side(L, -1);
  if (winner == NO_SIDE) refuse(L, "the winner", "'black', 'white', 'draw' or nil", -2);
  if (to_play >= NOBODY) refuse(L, "the side to play", "'black' or 'white'", -1);
  lua_pop(L, 2);
  if (!decided) {
    call_method(L, MOVES, 1);
    if (!lua_istable(L, -1)) refuse(L, "what moves returns", "a list", -1);
  }
  return (Standing){(Colour)to_play, (Colour)winner, decided};
}

void lua_calls_score(lua_State *L, Colour winner, double points[2]) {
  static const char *const parts[2] = {"Black's score", "White's score"};
  bool scores = lua_rawgeti(L, RULES_TABLE, SCORE) != LUA_TNIL;
  lua_pop(L, 1);
  points[BLACK] = winner == BLACK;
  points[WHITE] = winner == WHITE;
  if (!scores) return;
  call_method(L, SCORE, 2);
  for (int colour = BLACK; colour <= WHITE; colour++) {
    points[colour] = lua_type(L, colour - 2) == LUA_TNUMBER ? lua_tonumber(L, colour - 2) : NAN;
    if (!isfinite(points[colour])) refuse(L, parts[colour], "a number", colour - 2);
  }
  lua_pop(L, 2);
}

int lua_calls_count_moves(lua_State *L) {
  lua_Unsigned count = lua_rawlen(L, -1);
  if (count > GAME_MAX_CHOICES) luaL_error(L, "moves may list at most %d moves", GAME_MAX_CHOICES);
  return (int)count;
}

Move lua_calls_move(lua_State *L, const LuaRules *rules, int item) {
  Move move = 0;
  if (lua_rawgeti(L, -1, item) != LUA_TSTRING ||
      !lua_rules_find(rules, lua_tostring(L, -1), &move)) {
    const char *kind = luaL_typename(L, -1);
    luaL_error(L, "moves lists the %s '%s', which is not in all_moves", kind,
               luaL_tolstring(L, -1, NULL));
  }
  lua_pop(L, 1);
  return move;
}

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

void lua_calls_play_out(lua_State *L, const LuaRules *rules, Move move, int most, bool renew,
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
