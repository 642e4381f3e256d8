/* golua.Patterns: an array of GoPattern, and the position's method that matches it. Diagrams are
 * read, and turned through the eight symmetries, by golua/games/go/patterns.lua. */
#include "bindings/base/control.h"
#include "bindings/base/parts.h"
#include "bindings/games/go/position.h"
#include "games/go/pattern.h"
#include "games/go/tactics.h"

#define PATTERNS_TYPE "golua.Patterns"

/* Each pattern is a list: its label, then dx, dy and what is allowed for each cell. */
static int compile(lua_State *L) {
  int count = check_list(L, 1, 0, INT_MAX);
  lua_settop(L, 1);
  GoPattern *patterns = push_scratch(L, (size_t)count, sizeof *patterns);
  for (int i = 0; i < count; i++) {
    GoPattern *pattern = &patterns[i];
    lua_rawgeti(L, 1, i + 1);
    pattern->count = check_list(L, 3, 1, 1 + 3 * GO_PATTERN_CELLS) / 3;
    pattern->label = item_int(L, 3, 1, 1, INT_MAX);
    for (int c = 0; c < pattern->count; c++) {
      GoCell *cell = &pattern->cells[c];
      cell->dx = (int8_t)item_int(L, 3, 3 * c + 2, -GO_PATTERN_REACH, GO_PATTERN_REACH);
      cell->dy = (int8_t)item_int(L, 3, 3 * c + 3, -GO_PATTERN_REACH, GO_PATTERN_REACH);
      cell->allowed = (uint8_t)item_int(L, 3, 3 * c + 4, 0, GO_CELL_KINDS - 1);
    }
    lua_pop(L, 1);
  }
  luaL_setmetatable(L, PATTERNS_TYPE);
  return 1;
}

static int match(lua_State *L) {
  const GoPosition *position = check_go(L, 1);
  const GoPattern *patterns = luaL_checkudata(L, 2, PATTERNS_TYPE);
  Colour colour = opt_colour(L, 3, position->status.to_play);
  int least = opt_int(L, 4, 0, INT_MAX, 0);
  int labels[GO_MAX_POINTS], count = 0;
  go_match_patterns(&position->board, colour, patterns, lua_rawlen(L, 2) / sizeof *patterns,
                    labels);

  control_charge(L, 10 * position->board.points);
  Move points[GO_MAX_POINTS];
  for (int point = 0; point < position->board.points; point++) {
    if (!labels[point] || !go_keeps_liberties(&position->board, point, colour, least) ||
        go_position_refusal(position, point, colour))
      continue;
    points[count] = (Move)point;
    labels[count++] = labels[point];
  }
  push_moves(L, &position->game, points, count);
  push_integers(L, labels, count, 0);
  return 2;
}

void bind_patterns(lua_State *L) {
  static const luaL_Reg methods[] = {{"match", match}, {NULL, NULL}};
  define_type(L, PATTERNS_TYPE, NULL, NULL);
  add_methods(L, POSITION_TYPE, methods);
  set_function(L, "patterns", compile);
}
