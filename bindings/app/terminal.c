/* Queries about the terminal, which only the executable makes. */
#include "bindings/app/app.h"

#include <lauxlib.h>
#include <poll.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#include "bindings/base/check.h"

/* columns(file) returns the terminal's width and height, or nil if the file is not an open
 * terminal. */
static int columns(lua_State *L) {
  const luaL_Stream *stream = luaL_checkudata(L, 1, LUA_FILEHANDLE);
  if (!stream->closef || !isatty(fileno(stream->f))) return 0;
  struct winsize window = {0};
  ioctl(fileno(stream->f), TIOCGWINSZ, &window);
  lua_pushinteger(L, window.ws_col > 0 ? window.ws_col : 80);
  lua_pushinteger(L, window.ws_row > 0 ? window.ws_row : 24);
  return 2;
}

/* input_ready(seconds) waits that long at most for standard input to have a byte, or to end. The
 * stream must be unbuffered. */
static int input_ready(lua_State *L) {
  struct pollfd input = {.fd = STDIN_FILENO, .events = POLLIN};
  lua_pushboolean(L, poll(&input, 1, (int)(1000 * check_number(L, 1, 0, 1e6))) > 0);
  return 1;
}

static void send_to_terminal(const char *codes) {
  (void)fputs(codes, stdout);
  (void)fflush(stdout);
}

/* with_mouse(f) calls f while the terminal sends each key at once, unechoed, and reports clicks as
 * xterm does. It puts the terminal back, however f ends. */
static int with_mouse(lua_State *L) {
  struct termios usual, raw;
  luaL_checktype(L, 1, LUA_TFUNCTION);
  lua_settop(L, 1);
  if (tcgetattr(STDIN_FILENO, &usual) != 0) return luaL_error(L, "the input is not a terminal");
  raw = usual;
  raw.c_lflag &= ~(tcflag_t)(ICANON | ECHO);
  raw.c_cc[VMIN] = 1;
  raw.c_cc[VTIME] = 0;
  raw.c_cc[VSUSP] = raw.c_cc[VQUIT] = _POSIX_VDISABLE; /* they would leave the terminal like this */
  tcsetattr(STDIN_FILENO, TCSANOW, &raw);
  send_to_terminal("\033[?1000h\033[?1006h");
  ErrorKind kind = protected_call(L, 0, 1);
  send_to_terminal("\033[?1006l\033[?1000l");
  tcsetattr(STDIN_FILENO, TCSANOW, &usual);
  return kind == ERROR_NONE ? 1 : raise_kind(L, kind);
}

void bind_terminal(lua_State *L) {
  static const luaL_Reg functions[] = {
      {"columns", columns}, {"input_ready", input_ready}, {"with_mouse", with_mouse}, {NULL, NULL}};
  luaL_setfuncs(L, functions, 0);
}
