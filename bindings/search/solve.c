/* The solver. golua/play/solve.lua checks what users give it. */
#include "search/solve.h"

#include "bindings/base/parts.h"
#include "bindings/games/position.h"
#include "bindings/search/search.h"

/* Takes a Solution and its game, and returns it as a table. */
static int push_solution(lua_State *L) {
  const Solution *solution = lua_touserdata(L, 1);
  lua_createtable(L, 0, 4);
  set_text(L, "winner", solution->winner == NOBODY ? "none" : colour_name(solution->winner));
  set_number(L, "states", solution->states);
  set_moves(L, "line", lua_touserdata(L, 2), solution->line.bytes,
            (int)(solution->line.length / sizeof(Move)));
  lua_createtable(L, 0, 2);
  for (Colour colour = BLACK; colour <= WHITE; colour++)
    set_flag(L, colour_name(colour), solution->endless[colour]);
  lua_setfield(L, -2, "endless");
  return 1;
}

/* solve(pos, megabytes, strict) */
static int solve(lua_State *L) {
  lua_settop(L, 3);
  Error error;
  Search search = push_search(L, &error);
  search.memory = check_megabytes(L, 2);
  luaL_argcheck(L, search.game->type->info(search.game).memoryless, 1,
                "its hash must decide its future");
  Game *strict = lua_isnil(L, 3) ? NULL : push_position(L, check_position(L, 3));
  Solution solution;
  bool solved = search_solve(&search, strict, &solution);
  ErrorKind kind = ERROR_NONE;
  /* One that fails has filled its memory first. */
  charge_search(L, solved ? 10 * (uint64_t)solution.states : search.memory / 8);
  if (solved) {
    lua_pushcfunction(L, push_solution);
    lua_pushlightuserdata(L, &solution);
    lua_pushlightuserdata(L, strict ? strict : search.game);
    kind = protected_call(L, 2, 1);
  }
  buffer_release(&solution.line);
  if (!solved) return raise_error(L, &error);
  return kind == ERROR_NONE ? 1 : raise_kind(L, kind);
}

void bind_solve(lua_State *L) { set_function(L, "solve", solve); }
