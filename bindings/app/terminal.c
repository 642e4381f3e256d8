#include "bindings/app/terminal.h"

#include <lauxlib.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <unistd.h>

/* columns(file) returns the terminal's width, or nil if the file is not an open terminal. */
static int columns(lua_State *L) {
  const luaL_Stream *stream = luaL_checkudata(L, 1, LUA_FILEHANDLE);
  if (!stream->closef || !isatty(fileno(stream->f))) return 0;
  struct winsize window = {0};
  ioctl(fileno(stream->f), TIOCGWINSZ, &window);
  lua_pushinteger(L, window.ws_col > 0 ? window.ws_col : 80);
  return 1;
}

void bind_terminal(lua_State *L) {
  static const luaL_Reg functions[] = {{"columns", columns}, {NULL, NULL}};
  luaL_setfuncs(L, functions, 0);
}
