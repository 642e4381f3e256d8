/* golua.Position in the small games that are written in C. */
#include <string.h>

#include "games/grid.h"
#include "types.h"

static const GridPosition *check_grid(lua_State *L, int arg) {
  const GridPosition *position = grid_position_of(check_position(L, arg));
  luaL_argcheck(L, position, arg, "must be a position on a grid");
  return position;
}

static int create(lua_State *L) {
  static const char *const names[] = {"tictactoe", "clobber", "kolibrat", NULL};
  static const GridKind *const kinds[] = {&tictactoe, &clobber, &kolibrat};
  const GridKind *kind = kinds[luaL_checkoption(L, 1, NULL, names)];
  luaL_checktype(L, 2, LUA_TTABLE);
  int least = kind == &tictactoe ? 3 : 1 + (kind == &kolibrat);
  int most = kind == &tictactoe ? 3 : GRID_MAX_SIDE;
  GridRules rules = {.width = field_int(L, 2, "width", least, most),
                     .height = field_int(L, 2, "height", least, most),
                     .max_moves = field_int(L, 2, "max_moves", 1, INT_MAX)};
  if (kind == &kolibrat) {
    rules.pieces = field_int(L, 2, "pieces", 1, GRID_MAX_CELLS);
    rules.goals = field_int(L, 2, "goals", 1, UINT8_MAX);
  }
  grid_start((GridPosition *)push_blank_position(L, &grid_game), kind, &rules);
  return 1;
}

static int read_rules(lua_State *L) {
  GridRules rules = check_grid(L, 1)->rules;
  lua_createtable(L, 0, 5);
  set_number(L, "width", rules.width);
  set_number(L, "height", rules.height);
  set_number(L, "pieces", rules.pieces);
  set_number(L, "goals", rules.goals);
  set_number(L, "max_moves", rules.max_moves);
  return 1;
}

int grid_position_at(lua_State *L) {
  const GridPosition *position = check_grid(L, 1);
  int cell = grid_parse_cell(&position->rules, check_text(L, 2));
  if (cell == GRID_OUTSIDE)
    return luaL_argerror(
        L, 2, lua_pushfstring(L, "'%s' is not a square of this board", lua_tostring(L, 2)));
  push_colour(L, position->state.cells[cell]);
  return 1;
}

void bind_grid_position(lua_State *L) {
  static const luaL_Reg functions[] = {{"grid", create}, {"grid_rules", read_rules}, {NULL, NULL}};
  luaL_setfuncs(L, functions, 0);
}
