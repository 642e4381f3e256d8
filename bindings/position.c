/* golua.Position: the methods that every game has. The userdata is the Game's storage. */
#include "control.h"
#include "games/grid.h"
#include "lua_game.h"
#include "types.h"

Game *check_position(lua_State *L, int arg) {
  control_charge(L, 50);
  Game *game = luaL_checkudata(L, arg, POSITION_TYPE);
  luaL_argcheck(L, game->type != NULL, arg, "the position has been finalised");
  LuaGame *scripted = lua_game_of(game);
  luaL_argcheck(L, !scripted || !scripted->busy, arg, "its own game's code cannot use it");
  if (scripted) scripted->L = L;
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

void push_values(lua_State *L, const Game *game, const Move *moves, const double *values,
                 int count) {
  lua_createtable(L, 0, count);
  for (int i = 0; i < count; i++) {
    push_move(L, game, moves[i]);
    push_points(L, values[i]);
    lua_rawset(L, -3);
  }
}

int push_verdict(lua_State *L, const char *refusal) {
  if (game_is_fault(refusal)) return raise_text(L, refusal);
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
  if (lua_game_of(game) && lua_game_of(game)->busy) return 0;
  if (game->type) game->type->release(game);
  game->type = NULL;
  return 0;
}

static int play(lua_State *L) {
  Game *game = check_position(L, 1);
  const char *text = check_text(L, 2);
  Colour colour = opt_colour(L, 3, game->type->to_play(game));
  Move move = 0;
  if (!game->type->parse_move(game, text, &move))
    return push_verdict(L, "no such move on this board");
  if (colour == game->type->to_play(game)) return push_verdict(L, game->type->play(game, move));
  return push_verdict(L, go_position_of(game) ? go_position_play((GoPosition *)game, move, colour)
                                              : "it is the other side's turn");
}

static int list_moves(lua_State *L) {
  const Game *game = check_position(L, 1);
  Move moves[GAME_MAX_CHOICES];
  push_moves(L, game, moves, game->type->moves(game, moves));
  return 1;
}

static int candidates(lua_State *L) {
  const Game *game = check_position(L, 1);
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

static int at(lua_State *L) {
  const Game *game = check_position(L, 1);
  if (go_position_of(game)) return go_position_at(L);
  return grid_position_of(game) ? grid_position_at(L) : lua_game_at(L);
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
  push_colour(L, game_winner(check_position(L, 1)));
  return 1;
}

static int draw(lua_State *L) {
  const Game *game = check_position(L, 1);
  char picture[GAME_PICTURE_BYTES];
  game->type->draw(game, picture);
  if (game_is_fault(picture)) return raise_text(L, picture);
  lua_pushstring(L, picture);
  return 1;
}

static int features(lua_State *L) {
  const Game *game = check_position(L, 1);
  double amounts[GAME_MAX_FEATURES];
  Error error;
  if (!game->type->measure(game, amounts, &error)) return raise_text(L, error.message);
  GameFacts facts = game->type->facts(game);
  lua_createtable(L, facts.feature_count, 0);
  for (int i = 0; i < facts.feature_count; i++) {
    lua_createtable(L, 0, 3);
    lua_pushstring(L, facts.features[i].name);
    lua_setfield(L, -2, "name");
    set_number(L, "weight", facts.features[i].weight);
    set_number(L, "amount", amounts[i]);
    lua_rawseti(L, -2, i + 1);
  }
  return 1;
}

/* A network's outputs are Go's points, and any other game's moves. */
static int game_facts(lua_State *L) {
  const Game *game = check_position(L, 1);
  GameFacts facts = game->type->facts(game);
  lua_createtable(L, 0, 3);
  set_number(L, "inputs", facts.inputs);
  set_number(L, "outputs", go_position_of(game) ? facts.inputs : facts.move_range);
  set_number(L, "full_score", facts.full_score);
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

/* Nil for a game that is written in Lua. */
static int game_kind(lua_State *L) {
  const Game *game = check_position(L, 1);
  const GridPosition *grid = grid_position_of(game);
  lua_pushstring(L, grid ? grid->kind->name : go_position_of(game) ? "go" : NULL);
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
      {NULL, NULL},
  };
  static const luaL_Reg functions[] = {{"game_facts", game_facts},
                                       {"move_number", move_number},
                                       {"game_kind", game_kind},
                                       {NULL, NULL}};
  luaL_setfuncs(L, functions, 0);
  define_type(L, POSITION_TYPE, metamethods, methods);
}
