/* The golua executable: a Lua state with golua in it, handed to golua/cli/main.lua. */
#include <lauxlib.h>
#include <lualib.h>
#include <stdio.h>
#include <stdlib.h>

#include "app/cluster.h"
#include "app/editor.h"
#include "app/golua.h"
#include "app/signals.h"
#include "app/terminal.h"

/* golua.internal.app: what only the executable may do. */
static int open_app(lua_State *L) {
  lua_newtable(L);
  bind_signals(L);
  bind_terminal(L);
  bind_editor(L);
  bind_cluster(L);
  return 1;
}

/* Takes argv, and returns the exit status. */
static int run(lua_State *L) {
  char **arguments = lua_touserdata(L, 1);
  luaL_openlibs(L);
  golua_open(L);
  luaL_requiref(L, "golua.internal.app", open_app, 0);

  lua_getglobal(L, "require");
  lua_pushliteral(L, "golua.cli.main");
  lua_call(L, 1, 1);
  lua_newtable(L);
  for (int i = 0; arguments[i]; i++) {
    lua_pushstring(L, arguments[i]);
    lua_rawseti(L, -2, i);
  }
  signals_attach(L);
  lua_call(L, 1, 1);
  return 1;
}

int main(int count, char **arguments) {
  (void)count;
  lua_State *L = luaL_newstate();
  if (!L) {
    (void)fputs("golua: not enough memory\n", stderr);
    return EXIT_FAILURE;
  }
  lua_pushcfunction(L, run);
  lua_pushlightuserdata(L, arguments);
  int status = EXIT_FAILURE;
  if (lua_pcall(L, 1, 1, 0) == LUA_OK)
    status = (int)lua_tointeger(L, -1);
  else
    (void)fprintf(stderr, "golua: %s\n", lua_isstring(L, -1) ? lua_tostring(L, -1) : "failed");
  signals_attach(NULL);
  lua_close(L);
  if (fflush(stdout) != 0 && status == EXIT_SUCCESS) {
    perror("golua: cannot write the output");
    status = EXIT_FAILURE;
  }
  cluster_leave(status);
  return status;
}
