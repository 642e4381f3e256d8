#include "bindings/games/go/position.h"

#include "bindings/base/control.h"
#include "bindings/base/objects.h"
#include "bindings/base/parts.h"
#include "games/go/dead.h"
#include "games/go/notation.h"

GoPosition *check_go(lua_State *L, int arg) {
  Game *game = check_position(L, arg);
  luaL_argcheck(L, go_position_of(game), arg, "only Go positions can do this");
  return (GoPosition *)game;
}

void push_set(lua_State *L, const GoPosition *position, const GoSet *set) {
  Move points[GO_MAX_POINTS];
  push_moves(L, &position->game, points, go_set_list(set, points));
}

static int max_handicap(lua_State *L) {
  lua_pushinteger(L, go_max_handicap(check_int(L, 1, GO_MIN_SIZE, GO_MAX_SIZE)));
  return 1;
}

static int size(lua_State *L) {
  refuse_arguments(L);
  lua_pushinteger(L, check_go(L, 1)->board.size);
  return 1;
}

static int coordinates(lua_State *L) {
  const GoPosition *position = check_go(L, 1);
  int point = check_cell(L, 2, &position->game);
  lua_pushinteger(L, point % position->board.size + 1);
  lua_pushinteger(L, point / position->board.size + 1);
  return 2;
}

static int point_at(lua_State *L) {
  const GoPosition *position = check_go(L, 1);
  lua_Integer x = luaL_checkinteger(L, 2), y = luaL_checkinteger(L, 3), size = position->board.size;
  if (x < 1 || x > size || y < 1 || y > size)
    lua_pushnil(L);
  else
    push_move(L, &position->game, (Move)((y - 1) * size + x - 1));
  return 1;
}

static int set(lua_State *L) {
  GoPosition *position = check_go(L, 1);
  int point = check_cell(L, 2, &position->game);
  go_position_set(position, point, opt_colour(L, 3, NOBODY));
  return 0;
}

static int set_turn(lua_State *L) {
  GoPosition *position = check_go(L, 1);
  go_position_set_turn(position, check_colour(L, 2));
  return 0;
}

static int replay(lua_State *L) {
  GoPosition *position = check_go(L, 1);
  const char *text = check_text(L, 2);
  Colour colour = opt_colour(L, 3, position->status.to_play);
  Move point = 0;
  Error error;
  bool played = go_parse_point(position->board.size, text, &point)
                    ? go_position_force(position, point, colour) || error_no_memory(&error)
                    : game_refuse(&error, "no such move on this board");
  return push_play_result(L, played, &error);
}

static int prisoners(lua_State *L) {
  refuse_arguments(L);
  const GoPosition *position = check_go(L, 1);
  lua_pushinteger(L, position->status.prisoners[BLACK]);
  lua_pushinteger(L, position->status.prisoners[WHITE]);
  return 2;
}

/* set_prisoners(pos, black, white) is for a position without a history. */
static int set_prisoners(lua_State *L) {
  GoPosition *position = check_go(L, 1);
  for (Colour colour = BLACK; colour <= WHITE; colour++)
    position->status.prisoners[colour] = check_int(L, 2 + (int)colour, 0, INT_MAX / 4);
  return 0;
}

static int dead_stones(lua_State *L) {
  refuse_arguments(L);
  const GoPosition *position = check_go(L, 1);
  GoSet dead = {0};
  control_charge(L, 30000 * position->board.points);
  go_find_dead(&position->board, &dead);
  push_set(L, position, &dead);
  return 1;
}

static int count_without(lua_State *L) {
  const GoPosition *position = check_go(L, 1);
  control_charge(L, 20 * position->board.points);
  GoSet dead = {0};
  for (int i = lua_isnoneornil(L, 2) ? 0 : check_list(L, 2, 0, INT_MAX); i >= 1; i--) {
    Move point = GO_PASS;
    if (lua_rawgeti(L, 2, i) != LUA_TSTRING ||
        !go_parse_point(position->board.size, lua_tostring(L, -1), &point) ||
        position->board.stone[point] >= GO_EMPTY)
      luaL_argerror(L, 2, lua_pushfstring(L, "item %d must be a point with a stone on it", i));
    lua_pop(L, 1);
    go_set_add_if(&dead, point, true);
  }

  double points[2];
  uint8_t owners[GO_SLOTS];
  GoSet seki = {0};
  go_count_final(position, &dead, points, owners, &seki);
  push_points(L, points[BLACK]);
  push_points(L, points[WHITE]);
  lua_createtable(L, 0, position->board.points);
  for (int point = 0; point < position->board.points; point++) {
    push_move(L, &position->game, (Move)point);
    push_colour(L, owners[point]);
    lua_rawset(L, -3);
  }
  mark_as_object(L);
  push_set(L, position, &seki);
  return 4;
}

void bind_go_position(lua_State *L) {
  static const luaL_Reg methods[] = {
      {"size", size},
      {"coordinates", coordinates},
      {"point", point_at},
      {"set", set},
      {"set_turn", set_turn},
      {"replay", replay},
      {"dead_stones", dead_stones},
      {"prisoners", prisoners},
      {"count", count_without},
      {NULL, NULL},
  };
  add_methods(L, POSITION_TYPE, methods);
  set_function(L, "set_prisoners", set_prisoners);
  set_function(L, "max_handicap", max_handicap);
}
