/* A program that embeds golua. It gives Lua a C function, runs a match for an agent that calls it,
 * and reads the result.
 *
 *   cc host.c $(pkg-config --cflags --libs golua) -o host
 */
#include <golua.h>
#include <lauxlib.h>
#include <lualib.h>
#include <stdio.h>
#include <stdlib.h>

/* centrality(x, y, size): how near the centre a point is. Its upvalue counts the calls. */
static int centrality(lua_State *L) {
  lua_Integer x = luaL_checkinteger(L, 1), y = luaL_checkinteger(L, 2);
  lua_Integer middle = (luaL_checkinteger(L, 3) + 1) / 2;
  ++*(long *)lua_touserdata(L, lua_upvalueindex(1));
  lua_pushinteger(L, -llabs(x - middle) - llabs(y - middle));
  return 1;
}

static const char SCRIPT[] =
    "local golua = require 'golua'\n"
    "local function central(pos)\n"
    "  local best, most = 'pass', -math.huge\n"
    "  local liberties, captures, eyes = pos:liberties_after(), pos:captures(), pos:eyes()\n"
    "  for _, move in ipairs(pos:moves()) do\n"
    "    if captures[move] or (liberties[move] or 0) > 1 and not eyes[move] then\n"
    "      local x, y = pos:coordinates(move)\n"
    "      local value = centrality(x, y, pos:size()) + 10 * (captures[move] or 0)\n"
    "      if value > most then best, most = move, value end\n"
    "    end\n"
    "  end\n"
    "  return best\n"
    "end\n"
    "return golua.match(central, 'random', { games = 20 })\n";

static lua_Integer field(lua_State *L, const char *name) {
  lua_getfield(L, -1, name);
  lua_Integer value = lua_tointeger(L, -1);
  lua_pop(L, 1);
  return value;
}

int main(void) {
  lua_State *L = luaL_newstate();
  if (!L) return EXIT_FAILURE;
  luaL_openlibs(L);
  golua_open(L);

  long calls = 0;
  lua_pushlightuserdata(L, &calls);
  lua_pushcclosure(L, centrality, 1);
  lua_setglobal(L, "centrality");

  int failed = luaL_dostring(L, SCRIPT);
  if (failed)
    (void)fprintf(stderr, "%s\n", lua_tostring(L, -1));
  else
    printf("won %lld of %lld games, with %lld forfeits and %ld calls into C\n", field(L, "wins"),
           field(L, "games"), field(L, "forfeits"), calls);
  lua_close(L);
  return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
