/* golua.Position: the methods that every game has. The userdata is the Game's storage. */
#include "control.h"
#include "types.h"

Game *check_position(lua_State *L, int arg) {
  control_charge(L, 50);
  Game *game = luaL_checkudata(L, arg, POSITION_TYPE);
  luaL_argcheck(L, game->type != NULL, arg, "the position has been finalised");
  return game;
}

Game *push_blank_position(lua_State *L, const GameType *type) {
  Game *game = lua_newuserdatauv(L, type->bytes, 0);
  type->init(game);
  luaL_setmetatable(L, POSITION_TYPE);
  return game;
}

Game *push_position(lua_State *L, const Game *source) {
  const GameType *type = source->type;
  Game *game = push_blank_position(L, type);
  if (!type->assign(game, source)) luaL_error(L, ERROR_NO_MEMORY);
  return game;
}

void push_move(lua_State *L, const Game *game, Move move) {
  lua_pushstring(L, game->type->name_move(game, move).text);
}

void push_moves(lua_State *L, const Game *game, const Move *moves, int count) {
  control_charge(L, 10 * count);
  const GoPosition *go = count > 0 ? go_position_of(game) : NULL;
  lua_createtable(L, count, 0);
  int list = lua_gettop(L);
  if (go) push_go_names(L, go->board.size);
  for (int i = 0; i < count; i++) {
    if (go)
      lua_rawgeti(L, list + 1, moves[i] + 1);
    else
      push_move(L, game, moves[i]);
    lua_rawseti(L, list, i + 1);
  }
  lua_settop(L, list);
}

int push_verdict(lua_State *L, const char *refusal) {
  if (!refusal) {
    lua_pushboolean(L, true);
    return 1;
  }
  lua_pushnil(L);
  lua_pushfstring(L, "%s: %s", lua_tostring(L, 2), refusal);
  return 2;
}

static int finalise(lua_State *L) {
  Game *game = luaL_checkudata(L, 1, POSITION_TYPE);
  if (game->type) game->type->release(game);
  game->type = NULL;
  return 0;
}

static int play(lua_State *L) {
  Game *game = check_position(L, 1);
  const char *text = check_text(L, 2);
  GoPosition *out_of_turn = lua_isnoneornil(L, 3) ? NULL : check_go(L, 1);
  Colour colour = opt_colour(L, 3, NOBODY);
  Move move = 0;
  if (!game->type->parse_move(game, text, &move))
    return push_verdict(L, "no such move on this board");
  return push_verdict(L, out_of_turn ? go_position_play(out_of_turn, move, colour)
                                     : game->type->play(game, move));
}

static int list_moves(lua_State *L) {
  const Game *game = check_position(L, 1);
  Move moves[GAME_MAX_CHOICES];
  push_moves(L, game, moves, game->type->moves(game, moves));
  return 1;
}

static int undo(lua_State *L) {
  Game *game = check_position(L, 1);
  if (game->type->undo(game)) return push_verdict(L, NULL);
  lua_pushnil(L);
  lua_pushliteral(L, "there is no move to undo");
  return 2;
}

static int copy(lua_State *L) {
  push_position(L, check_position(L, 1));
  return 1;
}

static int hash(lua_State *L) {
  const Game *game = check_position(L, 1);
  lua_pushinteger(L, (lua_Integer)game->type->hash(game));
  return 1;
}

static int move_count(lua_State *L) {
  const Game *game = check_position(L, 1);
  lua_pushinteger(L, game->type->move_count(game));
  return 1;
}

static int to_play(lua_State *L) {
  const Game *game = check_position(L, 1);
  push_colour(L, game->type->to_play(game));
  return 1;
}

static int over(lua_State *L) {
  const Game *game = check_position(L, 1);
  lua_pushboolean(L, game->type->over(game));
  return 1;
}

static int score(lua_State *L) {
  const Game *game = check_position(L, 1);
  double points[2];
  game->type->score(game, points);
  push_points(L, points[BLACK]);
  push_points(L, points[WHITE]);
  return 2;
}

static int winner(lua_State *L) {
  const Game *game = check_position(L, 1);
  double points[2] = {0, 0};
  if (game->type->over(game)) game->type->score(game, points);
  push_colour(L, leader_of(points));
  return 1;
}

static int draw(lua_State *L) {
  const Game *game = check_position(L, 1);
  char picture[GAME_PICTURE_BYTES];
  game->type->draw(game, picture);
  lua_pushstring(L, picture);
  return 1;
}

void bind_position(lua_State *L) {
  static const luaL_Reg metamethods[] = {{"__gc", finalise}, {"__tostring", draw}, {NULL, NULL}};
  static const luaL_Reg methods[] = {
      {"play", play},   {"moves", list_moves},      {"undo", undo},       {"copy", copy},
      {"hash", hash},   {"winner", winner},         {"to_play", to_play}, {"over", over},
      {"score", score}, {"move_count", move_count}, {NULL, NULL},
  };
  define_type(L, POSITION_TYPE, metamethods, methods);
}
