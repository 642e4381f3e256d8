/* golua.Process: a child to exchange lines with. A failure returns nil, a phrase that says what the
 * child did, and a name for the cause: timeout, interrupted, exited, long_line or unreachable. */
#include "bindings/os/process.h"

#include <errno.h>
#include <math.h>
#include <poll.h>
#include <signal.h>

#include "bindings/base/control.h"
#include "bindings/base/parts.h"

#define PROCESS_TYPE "golua.Process"

typedef struct {
  Process process;
  double seconds_charged;
} Child;

Process *push_process(lua_State *L) {
  Child *child = lua_newuserdatauv(L, sizeof *child, 0);
  *child = (Child){.process.lifeline = -1};
  luaL_setmetatable(L, PROCESS_TYPE);
  return &child->process;
}

static int spawn(lua_State *L) {
  int count = check_list(L, 1, 1, 10000);
  char **arguments = push_scratch(L, (size_t)count + 1, sizeof(char *));
  luaL_checkstack(L, count + LUA_MINSTACK, NULL);
  for (int i = 0; i < count; i++) {
    lua_rawgeti(L, 1, i + 1);
    arguments[i] = (char *)check_text(L, lua_gettop(L));
  }
  arguments[count] = NULL;

  Process *process = push_process(L);
  int failure = process_start(process, arguments);
  if (!failure) return 1;
  process_stop(process);
  errno = failure;
  return luaL_fileresult(L, false, arguments[0]);
}

/* Stops it, and returns the last of what it wrote to standard error. */
static int stop(lua_State *L) {
  Child *child = luaL_checkudata(L, 1, PROCESS_TYPE);
  process_stop(&child->process);
  lua_pushstring(L, child->process.error_tail);
  return 1;
}

static Child *check_running(lua_State *L) {
  Child *child = luaL_checkudata(L, 1, PROCESS_TYPE);
  luaL_argcheck(L, child->process.child > 0, 1, "the process has been stopped");
  return child;
}

static WaitLimit check_wait_limit(lua_State *L, int arg) {
  return (WaitLimit){luaL_checknumber(L, arg), &control_of(L)->interrupt->cancelled};
}

static int push_cause(lua_State *L, const char *phrase, const char *cause) {
  lua_pushnil(L);
  lua_pushstring(L, phrase);
  lua_pushstring(L, cause);
  return 3;
}

static int push_failure(lua_State *L, int failure) {
  switch (failure) {
  case ETIMEDOUT: return push_cause(L, "did not answer in time", "timeout");
  case ECANCELED: return push_cause(L, "was interrupted", "interrupted");
  case EPIPE: return push_cause(L, "exited", "exited");
  case EMSGSIZE: return push_cause(L, "wrote a line that is too long", "long_line");
  default:
    return push_cause(L, lua_pushfstring(L, "could not be reached (error %d)", failure),
                      "unreachable");
  }
}

static int send_text(lua_State *L) {
  Child *child = check_running(L);
  size_t length = 0;
  const char *text = luaL_checklstring(L, 2, &length);
  int failure = process_write(&child->process, text, length, check_wait_limit(L, 3));
  lua_pushboolean(L, true);
  return failure ? push_failure(L, failure) : 1;
}

static int read_line(lua_State *L) {
  Child *child = check_running(L);
  const char *line = NULL;
  size_t length = 0;
  int failure = process_read_line(&child->process, &line, &length, check_wait_limit(L, 2));
  double seconds = process_seconds(&child->process);
  if (seconds > child->seconds_charged) {
    control_of(L)->outside_seconds += seconds - child->seconds_charged;
    child->seconds_charged = seconds;
  }
  if (failure) return push_failure(L, failure);
  lua_pushlstring(L, line, length);
  return 1;
}

/* Reads a message that `send` has been given with its length in front, as string.pack's "s". */
static int read_message(lua_State *L) {
  Child *child = check_running(L);
  WaitLimit limit = {INFINITY, &control_of(L)->interrupt->cancelled};
  size_t length = 0;
  int failure = process_read(&child->process, &length, sizeof length, limit);
  if (failure) return push_failure(L, failure);
  luaL_Buffer message;
  failure = process_read(&child->process, luaL_buffinitsize(L, &message, length), length, limit);
  luaL_pushresultsize(&message, failure ? 0 : length);
  return failure ? push_failure(L, failure) : 1;
}

static int interrupt(lua_State *L) {
  kill(check_running(L)->process.child, SIGINT);
  return 0;
}

static int kill_child(lua_State *L) {
  kill(check_running(L)->process.child, SIGKILL);
  return 0;
}

static void call_in_clone(void *context) { lua_pcall(context, 1, 0, 0); }

/* clone(f) starts a copy of this process, in which f gets the Process that leads back. */
static int clone_process(lua_State *L) {
  luaL_checktype(L, 1, LUA_TFUNCTION);
  Process *process = push_process(L);
  lua_pushvalue(L, 1);
  lua_pushvalue(L, -2);
  int failure = process_fork(process, PROCESS_TRUSTED, call_in_clone, L);
  lua_pop(L, 2);
  if (!failure) return 1;
  process_stop(process);
  errno = failure;
  return luaL_fileresult(L, false, NULL);
}

/* ready(processes, seconds) waits so long at most, and lists those that have written or ended. */
static int list_ready(lua_State *L) {
  int count = check_list(L, 1, 0, INT_MAX), milliseconds = (int)(1000 * check_number(L, 2, 0, 60));
  struct pollfd *outputs = push_scratch(L, (size_t)count, sizeof *outputs);
  for (int i = 0; i < count; i++) {
    lua_rawgeti(L, 1, i + 1);
    const Child *child = luaL_checkudata(L, -1, PROCESS_TYPE);
    outputs[i] = (struct pollfd){.fd = child->process.output, .events = POLLIN};
    lua_pop(L, 1);
  }
  poll(outputs, (nfds_t)count, milliseconds);
  lua_newtable(L);
  for (int i = 0, found = 0; i < count; i++) {
    if (!outputs[i].revents) continue;
    lua_rawgeti(L, 1, i + 1);
    lua_rawseti(L, -2, ++found);
  }
  return 1;
}

void bind_process(lua_State *L) {
  static const luaL_Reg metamethods[] = {{"__gc", stop}, {NULL, NULL}};
  static const luaL_Reg methods[] = {
      {"send", send_text},      {"line", read_line},  {"stop", stop}, {"message", read_message},
      {"interrupt", interrupt}, {"kill", kill_child}, {NULL, NULL}};
  static const luaL_Reg functions[] = {
      {"spawn", spawn}, {"clone", clone_process}, {"ready", list_ready}, {NULL, NULL}};
  define_type(L, PROCESS_TYPE, metamethods, methods);
  luaL_setfuncs(L, functions, 0);
}
