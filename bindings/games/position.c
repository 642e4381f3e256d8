#include "bindings/games/position.h"

#include <stdio.h>
#include <string.h>

#include "base/words.h"
#include "bindings/base/control.h"
#include "bindings/base/objects.h"
#include "bindings/base/parts.h"
#include "bindings/games/lua_game.h"

Game *check_position(lua_State *L, int arg) {
  control_charge(L, 50);
  Game *game = luaL_checkudata(L, arg, POSITION_TYPE);
  luaL_argcheck(L, game->type != NULL, arg, "the position has been finalised");
  LuaGame *scripted = lua_game_of(game);
  luaL_argcheck(L, !scripted || !scripted->busy, arg, "its own game's code cannot use it");
  if (scripted) scripted->L = L;
  return game;
}

int check_cell(lua_State *L, int arg, const Game *game) {
  GameInfo info = game->type->info(game);
  const char *text = check_text(L, arg);
  int cell = words_parse_vertex(text, info.columns, info.rows);
  if (cell >= 0) return cell;
  return luaL_argerror(
      L, arg,
      lua_pushfstring(L, "'%s' is not a point of the %dx%d board", text, info.columns, info.rows));
}

void refuse_arguments(lua_State *L) {
  luaL_argcheck(L, lua_isnoneornil(L, 2), 2, "this method takes no argument");
}

/* The position, for a method that takes nothing else. */
static const Game *check_alone(lua_State *L) {
  const Game *game = check_position(L, 1);
  refuse_arguments(L);
  return game;
}

/* The position, for a method that answers only for the side to play. Naming that side is harmless.
 */
static const Game *check_own_turn(lua_State *L) {
  const Game *game = check_position(L, 1);
  if (lua_isnoneornil(L, 2)) return game;
  Colour to_play = game->type->to_play(game);
  luaL_argcheck(L, check_colour(L, 2) == to_play, 2,
                "this method answers only for the side to play");
  return game;
}

/* A position's history is not in Lua's heap, but must count against the limit of memory. The
 * userdata ends with the bytes that have been counted so far. */
static void count_history(lua_State *L, Game *game, size_t bytes) {
  size_t *counted = (size_t *)((char *)game + game->type->bytes);
  if (bytes != *counted) control_hold(L, (ptrdiff_t)bytes - (ptrdiff_t)*counted);
  *counted = bytes;
}

static size_t history_bytes(const Game *game) {
  enum { USUAL_BYTES_PER_MOVE = 48 };
  const LuaGame *scripted = lua_game_of(game);
  if (!scripted) return USUAL_BYTES_PER_MOVE * (size_t)game->type->move_count(game);
  return scripted->frames.capacity + scripted->states.capacity + scripted->choices.capacity;
}

Game *push_blank_position(lua_State *L, const GameType *type) {
  Game *game = lua_newuserdatauv(L, type->bytes + sizeof(size_t), 0);
  memset((char *)game + type->bytes, 0, sizeof(size_t));
  type->init(game);
  luaL_setmetatable(L, POSITION_TYPE);
  return game;
}

Game *push_position(lua_State *L, const Game *source) {
  const GameType *type = source->type;
  Game *game = push_blank_position(L, type);
  if (!type->assign(game, source)) raise_no_memory(L);
  size_t bytes = history_bytes(game);
  count_history(L, game, bytes);
  control_charge(L, (double)bytes / 256);
  /* The collector does not see a history, and would let copies of a long game pile up. A step of
   * 0 kilobytes would be a whole step. */
  if (bytes > type->bytes && bytes >= 1024 && lua_gc(L, LUA_GCISRUNNING) == 1)
    lua_gc(L, LUA_GCSTEP, (int)(bytes / 1024));
  return game;
}

void push_move(lua_State *L, const Game *game, Move move) {
  lua_pushstring(L, game->type->name_move(game, move).text);
}

void push_move_names(lua_State *L, const Game *game) {
  if (!game->type->notation) {
    lua_pushnil(L);
    return;
  }
  const void *key = game->type->notation(game);
  if (lua_rawgetp(L, LUA_REGISTRYINDEX, key) == LUA_TTABLE) return;
  lua_pop(L, 1);
  lua_createtable(L, game->type->info(game).move_range, 0);
  lua_pushvalue(L, -1);
  lua_rawsetp(L, LUA_REGISTRYINDEX, key);
}

void push_known_move(lua_State *L, int names, const Game *game, Move move) {
  if (!game->type->notation) {
    push_move(L, game, move);
    return;
  }
  if (lua_rawgeti(L, names, move + 1) != LUA_TNIL) return;
  lua_pop(L, 1);
  push_move(L, game, move);
  lua_pushvalue(L, -1);
  lua_rawseti(L, names, move + 1);
}

void push_moves(lua_State *L, const Game *game, const Move *moves, int count) {
  control_charge(L, 10 * count);
  lua_createtable(L, count, 0);
  if (count == 0) return;
  int list = lua_gettop(L);
  push_move_names(L, game);
  for (int i = 0; i < count; i++) {
    push_known_move(L, list + 1, game, moves[i]);
    lua_rawseti(L, list, i + 1);
  }
  lua_pop(L, 1);
}

void set_move(lua_State *L, const char *name, const Game *game, Move move) {
  set_text(L, name, game->type->name_move(game, move).text);
}

void set_moves(lua_State *L, const char *name, const Game *game, const Move *moves, int count) {
  push_moves(L, game, moves, count);
  lua_setfield(L, -2, name);
}

void push_values(lua_State *L, const Game *game, const Move *moves, const double *values,
                 int count) {
  lua_createtable(L, 0, count);
  for (int i = 0; i < count; i++) {
    push_move(L, game, moves[i]);
    push_points(L, values[i]);
    lua_rawset(L, -3);
  }
  mark_as_object(L);
}

int push_play_result(lua_State *L, bool played, const Error *error) {
  if (played) {
    lua_pushboolean(L, true);
    return 1;
  }
  if (error->kind != ERROR_ILLEGAL_MOVE) return raise_error(L, error);
  lua_pushnil(L);
  lua_pushfstring(L, "%s: %s", lua_tostring(L, 2), error->message);
  return 2;
}

static int finalise(lua_State *L) {
  Game *game = luaL_checkudata(L, 1, POSITION_TYPE);
  if (lua_game_of(game) && lua_game_of(game)->busy) return 0;
  if (!game->type) return 0;
  count_history(L, game, 0);
  game->type->release(game);
  game->type = NULL;
  return 0;
}

static bool play_named(Game *game, const char *text, Colour colour, Error *error) {
  Move move = 0;
  if (!game->type->parse_move(game, text, &move))
    return game_refuse(error, "no such move on this board");
  if (colour == game->type->to_play(game)) return game->type->play(game, move, error);
  if (!game->type->play_out_of_turn) return game_refuse(error, "it is the other side's turn");
  return game->type->play_out_of_turn(game, move, colour, error);
}

static int play(lua_State *L) {
  Game *game = check_position(L, 1);
  const char *text = check_text(L, 2);
  Colour colour = opt_colour(L, 3, game->type->to_play(game));
  Error error;
  bool played = play_named(game, text, colour, &error);
  if (lua_game_of(game)) count_history(L, game, history_bytes(game));
  return push_play_result(L, played, &error);
}

static int list_moves(lua_State *L) {
  const Game *game = check_own_turn(L);
  Move moves[GAME_MAX_CHOICES];
  push_moves(L, game, moves, game->type->moves(game, moves));
  return 1;
}

static int candidates(lua_State *L) {
  const Game *game = check_own_turn(L);
  Move moves[GAME_MAX_CHOICES];
  push_moves(L, game, moves, game_candidates(game, moves));
  return 1;
}

static int history(lua_State *L) {
  const Game *game = check_position(L, 1);
  int total = game->type->move_count(game), count = opt_int(L, 2, 0, INT_MAX, total);
  if (count > total) count = total;
  lua_createtable(L, count, 0);
  lua_createtable(L, count, 0);
  /* Pushing a string can run a finaliser, and that can undo moves. */
  for (int i = 0; i < count && total - count + i < game->type->move_count(game); i++) {
    Turn turn = game->type->turn(game, total - count + i);
    push_move(L, game, turn.move);
    lua_rawseti(L, -3, i + 1);
    push_colour(L, turn.colour);
    lua_rawseti(L, -2, i + 1);
  }
  return 2;
}

static bool is_beyond_open_edge(const Game *game, const char *text) {
  GameInfo info = game->type->info(game);
  if (!info.open_edges || words_parse_vertex(text, info.columns, info.rows) >= 0) return false;
  int length = 0;
  (void)sscanf(text, "%*1[A-Za-z]%*[0-9]%n", &length);
  return length > 0 && !text[length];
}

static int at(lua_State *L) {
  const Game *game = check_position(L, 1);
  Colour colour = NOBODY;
  Error error;
  if (lua_game_of(game)) {
    if (!lua_game_piece_at(game, check_text(L, 2), &colour, &error)) return raise_error(L, &error);
  } else if (!is_beyond_open_edge(game, check_text(L, 2))) {
    colour = game->type->piece(game, check_cell(L, 2, game));
  }
  push_colour(L, colour);
  return 1;
}

static int undo(lua_State *L) {
  Game *game = check_position(L, 1);
  int count = opt_int(L, 2, 0, INT_MAX, 1), played = game->type->move_count(game);
  if (count <= played) {
    game_undo_to(game, played - count);
    return push_play_result(L, true, NULL);
  }
  lua_pushnil(L);
  if (played == 0)
    lua_pushliteral(L, "there is no move to undo");
  else
    lua_pushfstring(L, "cannot undo %d moves, with only %d played", count, played);
  return 2;
}

static int copy(lua_State *L) {
  push_position(L, check_alone(L));
  return 1;
}

static int hash(lua_State *L) {
  const Game *game = check_alone(L);
  lua_pushinteger(L, (lua_Integer)game->type->hash(game));
  return 1;
}

static int move_count(lua_State *L) {
  const Game *game = check_alone(L);
  lua_pushinteger(L, game->type->move_count(game));
  return 1;
}

static int to_play(lua_State *L) {
  const Game *game = check_alone(L);
  push_colour(L, game->type->to_play(game));
  return 1;
}

static int over(lua_State *L) {
  const Game *game = check_alone(L);
  lua_pushboolean(L, game->type->over(game));
  return 1;
}

static int score(lua_State *L) {
  const Game *game = check_alone(L);
  double points[2];
  game->type->score(game, points);
  push_points(L, points[BLACK]);
  push_points(L, points[WHITE]);
  return 2;
}

static int winner(lua_State *L) {
  push_colour(L, game_winner(check_alone(L)));
  return 1;
}

static int draw(lua_State *L) {
  const Game *game = check_position(L, 1);
  char picture[GAME_PICTURE_BYTES];
  Error error;
  if (!game->type->draw(game, picture, &error)) return raise_error(L, &error);
  lua_pushstring(L, picture);
  return 1;
}

static int features(lua_State *L) {
  const Game *game = check_own_turn(L);
  double amounts[GAME_MAX_FEATURES];
  Error error;
  if (!game->type->measure(game, amounts, &error)) return raise_error(L, &error);
  GameInfo info = game->type->info(game);
  lua_createtable(L, info.feature_count, 0);
  for (int i = 0; i < info.feature_count; i++) {
    lua_createtable(L, 0, 3);
    set_text(L, "name", info.features[i].name);
    set_number(L, "weight", info.features[i].weight);
    set_number(L, "amount", amounts[i]);
    lua_rawseti(L, -2, i + 1);
  }
  return 1;
}

static int inputs(lua_State *L) {
  const Game *game = check_own_turn(L);
  GameInfo info = game->type->info(game);
  int8_t values[GAME_MAX_INPUTS];
  Error error;
  if (info.inputs == 0) return luaL_error(L, "%s has no function inputs", info.name);
  if (!game->type->inputs(game, values, &error)) return raise_error(L, &error);
  control_charge(L, info.inputs);
  lua_createtable(L, info.inputs, 0);
  for (int i = 0; i < info.inputs; i++) {
    lua_pushinteger(L, values[i]);
    lua_rawseti(L, -2, i + 1);
  }
  return 1;
}

/* It reads a copy of the position, since a finaliser could change the original meanwhile. */
static int state(lua_State *L) {
  const Game *game = check_alone(L);
  if (!lua_game_of(game))
    return luaL_error(L, "only a game in Lua has a state; for %s, use pos:inputs() or pos:at()",
                      game->type->info(game).name);
  lua_game_push_state(L, lua_game_of(push_position(L, game)));
  return 1;
}

static int game_info(lua_State *L) {
  const Game *game = check_position(L, 1);
  GameInfo info = game->type->info(game);
  lua_createtable(L, 0, 6);
  set_flag(L, "leaves_dead", info.leaves_dead);
  set_number(L, "inputs", info.inputs);
  set_number(L, "columns", info.columns);
  set_number(L, "rows", info.rows);
  set_number(L, "full_score", info.full_score);
  set_number(L, "moves", info.move_range);
  return 1;
}

/* From 1; nothing if the text names no move. */
static int move_number(lua_State *L) {
  const Game *game = check_position(L, 1);
  Move move = 0;
  if (!game->type->parse_move(game, check_text(L, 2), &move)) return 0;
  lua_pushinteger(L, move + 1);
  return 1;
}

void bind_position(lua_State *L) {
  static const luaL_Reg metamethods[] = {{"__gc", finalise}, {"__tostring", draw}, {NULL, NULL}};
  static const luaL_Reg methods[] = {
      {"play", play},
      {"moves", list_moves},
      {"undo", undo},
      {"copy", copy},
      {"hash", hash},
      {"winner", winner},
      {"to_play", to_play},
      {"over", over},
      {"score", score},
      {"move_count", move_count},
      {"candidates", candidates},
      {"history", history},
      {"features", features},
      {"at", at},
      {"inputs", inputs},
      {"state", state},
      {NULL, NULL},
  };
  static const luaL_Reg functions[] = {
      {"game_info", game_info}, {"move_number", move_number}, {NULL, NULL}};
  luaL_setfuncs(L, functions, 0);
  define_type(L, POSITION_TYPE, metamethods, methods);
}
