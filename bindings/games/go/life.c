/* Reading life and death to its end, for golua/games/go/life.lua. */
#include "games/go/life.h"

#include "bindings/base/control.h"
#include "bindings/base/parts.h"
#include "bindings/games/go/position.h"
#include "games/go/notation.h"

/* read_life(pos, target, points, colour, preferred, nodes) reads the fight on those points, with
 * `colour` to play. It gives the result and a line, or nothing if the fight is too large. */
static int read_life(lua_State *L) {
  static const char *const results[] = {[LIFE_FAILS] = "fails",
                                        [LIFE_BAD_KO] = "bad ko",
                                        [LIFE_GOOD_KO] = "good ko",
                                        [LIFE_SUCCEEDS] = "succeeds"};
  GoFight *fight = push_scratch(L, 1, sizeof *fight);
  const GoPosition *position = check_go(L, 1);
  int target = check_cell(L, 2, &position->game);
  Colour defender = position->board.stone[target];
  luaL_argcheck(L, defender != NOBODY, 2, "must have a stone on it");
  GoSet points = {0};
  for (int i = check_list(L, 3, 0, GO_MAX_POINTS); i >= 1; i--) {
    lua_rawgeti(L, 3, i);
    go_set_add_if(&points, check_cell(L, lua_gettop(L), &position->game), true);
    lua_pop(L, 1);
  }
  FightSide first = check_colour(L, 4) == defender ? DEFENDER : ATTACKER;
  Move preferred = GO_PASS;
  go_parse_point(position->board.size, check_text(L, 5), &preferred);
  long nodes = (long)check_number(L, 6, 1, 1e9);
  if (!fight_init(fight, &position->board, target, &points)) return 0;

  LifeReading reading;
  if (!go_read_life(fight, first, preferred, nodes, &control_of(L)->interrupt->cancelled, &reading))
    return raise_no_memory(L);
  control_charge(L, 200 * (double)reading.nodes);
  if (reading.result == LIFE_UNKNOWN) return 0;
  lua_pushstring(L, results[reading.result]);
  push_moves(L, &position->game, reading.line, reading.length);
  return 2;
}

void bind_go_life(lua_State *L) { set_function(L, "read_life", read_life); }
