/* golua.Position in Go: making one, setting it up, and reading its rules and points. */
#include "control.h"
#include "go/dead.h"
#include "go/notation.h"
#include "go/score.h"
#include "types.h"

static const char *const KO_RULES[] = {"positional", "situational", "simple", NULL};
static const char *const SCORINGS[] = {"area", "territory", NULL};

enum { MAX_MOVES = 1000000, MAX_KOMI = 1000000 };

GoPosition *check_go(lua_State *L, int arg) {
  Game *game = check_position(L, arg);
  luaL_argcheck(L, go_position_of(game), arg, "only Go positions can do this");
  return (GoPosition *)game;
}

int check_point(lua_State *L, int arg, const GoPosition *position) {
  const char *text = check_text(L, arg);
  int size = position->board.size;
  Move point = GO_PASS;
  if (!go_parse_point(size, text, &point) || point == GO_PASS)
    luaL_argerror(L, arg,
                  lua_pushfstring(L, "'%s' is not a point of a %dx%d board", text, size, size));
  return point;
}

void push_go_names(lua_State *L, int size) {
  static const char keys[GO_MAX_SIZE + 1] = {0};
  if (lua_rawgetp(L, LUA_REGISTRYINDEX, &keys[size]) == LUA_TTABLE) return;
  lua_pop(L, 1);
  lua_createtable(L, GO_PASS + 1, 0);
  for (int move = 0; move <= GO_PASS; move++) {
    if (move >= size * size && move != GO_PASS) continue;
    lua_pushstring(L, go_name_point(size, move).text);
    lua_rawseti(L, -2, move + 1);
  }
  lua_pushvalue(L, -1);
  lua_rawsetp(L, LUA_REGISTRYINDEX, &keys[size]);
}

static int create(lua_State *L) {
  GoRules rules = {.size = check_int(L, 1, GO_MIN_SIZE, GO_MAX_SIZE)};
  rules.komi = check_number(L, 2, -MAX_KOMI, MAX_KOMI);
  rules.ko = (GoKo)luaL_checkoption(L, 3, NULL, KO_RULES);
  rules.scoring = (GoScoring)luaL_checkoption(L, 4, NULL, SCORINGS);
  rules.suicide = lua_toboolean(L, 5);
  rules.handicap = check_int(L, 6, 0, INT_MAX);
  rules.max_moves = check_int(L, 7, 1, MAX_MOVES);
  if (rules.handicap > 1 && rules.handicap > go_max_handicap(rules.size)) {
    lua_pushnil(L);
    lua_pushfstring(L, "handicap must be at most %d on a %dx%d board, not %d",
                    go_max_handicap(rules.size), rules.size, rules.size, rules.handicap);
    return 2;
  }
  go_position_start((GoPosition *)push_blank_position(L, &go_game), &rules);
  return 1;
}

static int read_rules(lua_State *L) {
  const GoRules *rules = &check_go(L, 1)->rules;
  lua_createtable(L, 0, 7);
  lua_pushinteger(L, rules->size);
  lua_setfield(L, -2, "size");
  push_points(L, rules->komi);
  lua_setfield(L, -2, "komi");
  lua_pushstring(L, KO_RULES[rules->ko]);
  lua_setfield(L, -2, "ko");
  lua_pushstring(L, SCORINGS[rules->scoring]);
  lua_setfield(L, -2, "scoring");
  lua_pushboolean(L, rules->suicide);
  lua_setfield(L, -2, "suicide");
  lua_pushinteger(L, rules->handicap);
  lua_setfield(L, -2, "handicap");
  lua_pushinteger(L, rules->max_moves);
  lua_setfield(L, -2, "max_moves");
  return 1;
}

static int size(lua_State *L) {
  lua_pushinteger(L, check_go(L, 1)->board.size);
  return 1;
}

int go_position_at(lua_State *L) {
  const GoPosition *position = check_go(L, 1);
  push_colour(L, position->board.stone[check_point(L, 2, position)]);
  return 1;
}

static int coordinates(lua_State *L) {
  const GoPosition *position = check_go(L, 1);
  int point = check_point(L, 2, position);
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
  int point = check_point(L, 2, position);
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
  if (!go_parse_point(position->board.size, text, &point))
    return push_verdict(L, "no such move on this board");
  return push_verdict(L, go_position_replay(position, point, colour));
}

static int prisoners(lua_State *L) {
  const GoPosition *position = check_go(L, 1);
  lua_pushinteger(L, position->status.prisoners[BLACK]);
  lua_pushinteger(L, position->status.prisoners[WHITE]);
  return 2;
}

static int dead_stones(lua_State *L) {
  const GoPosition *position = check_go(L, 1);
  GoSet dead = {0};
  Move stones[GO_MAX_POINTS];
  control_charge(L, 10000 * position->board.points);
  go_estimate_dead(&position->board, GO_DEAD_PLAYOUTS, &dead);
  push_moves(L, &position->game, stones, go_set_list(&dead, stones));
  return 1;
}

static int count_without(lua_State *L) {
  const GoPosition *position = check_go(L, 1);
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

  GoBoard board;
  double points[2];
  uint8_t owners[GO_SLOTS];
  go_score_without(position, &dead, &board, points);
  go_owners(&board, owners);
  push_points(L, points[BLACK]);
  push_points(L, points[WHITE]);
  lua_createtable(L, 0, board.points);
  for (int point = 0; point < board.points; point++) {
    push_move(L, &position->game, (Move)point);
    push_colour(L, owners[point]);
    lua_rawset(L, -3);
  }
  return 3;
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
  static const luaL_Reg functions[] = {{"go", create}, {"go_rules", read_rules}, {NULL, NULL}};
  luaL_setfuncs(L, functions, 0);
}
