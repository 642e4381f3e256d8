/* The golua executable: a Lua state with golua in it, handed to golua/cli/main.lua. */
#include <lauxlib.h>
#include <lualib.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/elementary.h"
#include "bindings/app/app.h"
#include "bindings/host/golua.h"
#include "os/c_locale.h"

/* Lua's `^` calls this, and so has the same bits on every machine. Only a program can replace it.
 */
GOLUA_API double pow(double x, double y) { return elementary_pow(x, y); }

/* golua.internal.app: what only the executable may do. */
static int open_app(lua_State *L) {
  lua_newtable(L);
  bind_signals(L);
  bind_terminal(L);
  bind_editor(L);
  bind_cluster(L);
  return 1;
}

/* Success becomes failure if any write to standard output has failed. */
static int status_after_output(int status) {
  bool flushed = fflush(stdout) == 0;
  if (status != EXIT_SUCCESS || (flushed && !ferror(stdout))) return status;
  if (flushed) /* An earlier write failed, and its errno is gone. */
    (void)fputs("golua: cannot write the output\n", stderr);
  else
    perror("golua: cannot write the output");
  return EXIT_FAILURE;
}

/* os.exit, which is the upvalue, with the output checked first. */
static int exit_after_output(lua_State *L) {
  lua_settop(L, 2);
  int status = lua_toboolean(L, 1) ? EXIT_SUCCESS : EXIT_FAILURE;
  if (!lua_isboolean(L, 1)) status = (int)luaL_optinteger(L, 1, EXIT_SUCCESS);
  lua_pushvalue(L, lua_upvalueindex(1));
  lua_pushinteger(L, status_after_output(status));
  lua_pushvalue(L, 2);
  lua_call(L, 2, 0);
  return 0;
}

static void check_output_on_exit(lua_State *L) {
  lua_getglobal(L, "os");
  lua_getfield(L, -1, "exit");
  lua_pushcclosure(L, exit_after_output, 1);
  lua_setfield(L, -2, "exit");
  lua_pop(L, 1);
}

/* Takes argv, and returns the exit status. */
static int run(lua_State *L) {
  char **arguments = lua_touserdata(L, 1);
  luaL_openlibs(L);
  check_output_on_exit(L);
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
  c_locale_enter();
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
  status = status_after_output(status);
  cluster_leave(status);
  return status;
}
