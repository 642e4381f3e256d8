/* Starting a game, in C or in Lua, and reading its rules. Also what `golua check` asks of any game.
 */
#include "games/list.h"

#include "base/board_features.h"
#include "bindings/base/control.h"
#include "bindings/base/options.h"
#include "bindings/base/parts.h"
#include "bindings/games/lua_game.h"
#include "bindings/games/position.h"

/* NULL for a game that is written in Lua. */
static const GameKind *kind_of(const Game *game) {
  return lua_game_of(game) ? NULL : game_kind_named(game->type->info(game).name);
}

static const GameKind *check_kind(lua_State *L, const Game *game) {
  const GameKind *kind = kind_of(game);
  luaL_argcheck(L, kind, 1, "the game is written in Lua");
  return kind;
}

static int start_game(lua_State *L) {
  const GameKind *kind = game_kind_named(check_text(L, 1));
  if (!kind) return luaL_argerror(L, 1, "there is no such game");
  lua_settop(L, 2);
  Game *game = push_blank_position(L, kind->type);
  read_options(L, 2, kind->options, kind_rules(kind, game), true);
  Error error;
  return kind->start(game, kind, &error) ? 1 : raise_error(L, &error);
}

static int start_lua_game(lua_State *L) {
  luaL_checktype(L, 1, LUA_TTABLE);
  LuaGame *self = (LuaGame *)push_blank_position(L, &lua_game);
  lua_rules_read(L, 1, &self->rules);
  Error error;
  return lua_game_start(self, L, &error) ? 1 : raise_error(L, &error);
}

/* Nothing for a game that is written in C. */
static int game_definition(lua_State *L) {
  const LuaGame *self = lua_game_of(check_position(L, 1));
  if (!self) return 0;
  lua_pushlstring(L, self->rules->definition, self->rules->definition_length);
  return 1;
}

static int game_kind(lua_State *L) {
  const GameKind *kind = kind_of(check_position(L, 1));
  lua_pushstring(L, kind ? kind->name : NULL);
  return 1;
}

static int game_rules(lua_State *L) {
  const Game *game = check_position(L, 1);
  const GameKind *kind = check_kind(L, game);
  lua_createtable(L, 0, 8);
  write_options(L, kind->options, kind_rules(kind, game));
  return 1;
}

static int usual_max_moves(lua_State *L) {
  const Game *game = check_position(L, 1);
  const GameKind *kind = check_kind(L, game);
  lua_pushinteger(L, kind->usual_max_moves(kind_rules(kind, game)));
  return 1;
}

/* For each symmetry but the identity, by its turn: the cell that each cell goes to, from 1. */
static int game_symmetries(lua_State *L) {
  const Game *game = check_position(L, 1);
  GameInfo info = game->type->info(game);
  unsigned symmetries = board_symmetries(game);
  lua_newtable(L);
  for (int turn = 1; turn < BOARD_TURNS; turn++) {
    if (!(symmetries >> turn & 1)) continue;
    lua_newtable(L);
    for (int cell = 0; cell < info.columns * info.rows; cell++) {
      lua_pushinteger(L, 1 + board_turn_cell(cell, info.columns, info.rows, turn));
      lua_rawseti(L, -2, cell + 1);
    }
    lua_rawseti(L, -2, turn);
  }
  return 1;
}

/* For each legal move that its game puts on a cell: that cell, and its index there, from 1. */
static int move_places(lua_State *L) {
  const Game *game = push_position(L, check_position(L, 1));
  bool placed = game->type->info(game).planar && board_layout_of(game).cell_moves > 0;
  Move moves[GAME_MAX_CHOICES];
  int count = placed ? game->type->moves(game, moves) : 0;
  lua_createtable(L, 0, count);
  for (int i = 0; i < count; i++) {
    MovePlace place = game->type->place(game, moves[i]);
    if (place.cell == MOVE_NOWHERE) continue;
    push_move(L, game, moves[i]);
    lua_createtable(L, 0, 2);
    set_number(L, "cell", place.cell + 1);
    set_number(L, "index", place.index + 1);
    lua_rawset(L, -3);
  }
  return 1;
}

/* Lua counts the moves before these, so that a long count is held to its limits. */
enum { MOST_DEPTH = 4 };

static bool count_below(Game *game, int depth, uint64_t *counts, const atomic_bool *cancelled,
                        Error *error) {
  Move moves[GAME_MAX_CHOICES];
  int count = game->type->moves(game, moves);
  *counts += (uint64_t)count;
  if (depth == 1) return true;
  if (atomic_load(cancelled)) return error_interrupted(error);
  for (int i = 0; i < count; i++) {
    if (!game->type->play(game, moves[i], error) ||
        !count_below(game, depth - 1, counts + 1, cancelled, error))
      return false;
    game->type->undo(game);
  }
  return true;
}

/* count_sequences(pos, depth) gives the number of move sequences of each length (perft). */
static int count_sequences(lua_State *L) {
  int depth = check_int(L, 2, 0, MOST_DEPTH);
  Game *game = push_position(L, check_position(L, 1));
  uint64_t counts[MOST_DEPTH] = {0};
  Error error;
  if (depth > 0 && !count_below(game, depth, counts, &control_of(L)->interrupt->cancelled, &error))
    return raise_error(L, &error);
  lua_createtable(L, depth, 0);
  for (int i = 0; i < depth; i++) {
    control_charge(L, counts[i] < INT_MAX / 2 ? (int)counts[i] : INT_MAX / 2);
    lua_pushinteger(L, (lua_Integer)counts[i]);
    lua_rawseti(L, -2, i + 1);
  }
  return 1;
}

void bind_game_list(lua_State *L) {
  static const luaL_Reg functions[] = {
      {"start_game", start_game},           {"game_kind", game_kind},
      {"game_rules", game_rules},           {"usual_max_moves", usual_max_moves},
      {"game_symmetries", game_symmetries}, {"move_places", move_places},
      {"count_sequences", count_sequences}, {"start_lua_game", start_lua_game},
      {"game_definition", game_definition}, {NULL, NULL}};
  luaL_setfuncs(L, functions, 0);
  lua_newtable(L);
  for (int i = 0; game_kinds[i]; i++) {
    lua_createtable(L, 0, 3);
    set_text(L, "name", game_kinds[i]->name);
    set_text(L, "about", game_kinds[i]->about);
    set_options(L, "options", game_kinds[i]->options);
    lua_rawseti(L, -2, i + 1);
  }
  lua_setfield(L, -2, "games");
}
