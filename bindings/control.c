#include "control.h"

#include <string.h>

#include "base/error.h"
#include "os/clock.h"

static const char CONTROL_KEY = 0;

enum { CHECK_EVERY = 10000 };

Control *control_of(lua_State *L) {
  lua_rawgetp(L, LUA_REGISTRYINDEX, &CONTROL_KEY);
  Control *control = lua_touserdata(L, -1);
  lua_pop(L, 1);
  return control;
}

Control *control_install(lua_State *L, lua_CFunction open_library) {
  Control *control = control_of(L);
  if (control) return control;
  control = lua_newuserdatauv(L, sizeof *control, 0);
  *control = (Control){.interrupt = &control->own, .open_library = open_library};
  lua_rawsetp(L, LUA_REGISTRYINDEX, &CONTROL_KEY);
  return control;
}

void pop_error(lua_State *L, Error *error) {
  error_set(error, "%s", lua_type(L, -1) == LUA_TSTRING ? lua_tostring(L, -1) : "unknown error");
  lua_pop(L, 1);
}

/* The innermost line that is the user's, and not in golua's own library, whose chunks have names
 * that begin with '='. */
static void push_users_line(lua_State *L) {
  lua_Debug frame;
  for (int level = 0; level < 100 && lua_getstack(L, level, &frame); level++) {
    lua_getinfo(L, "Sl", &frame);
    if (frame.source[0] == '=' || frame.currentline <= 0) continue;
    lua_pushfstring(L, "%s:%d: ", frame.short_src, frame.currentline);
    return;
  }
  lua_pushliteral(L, "");
}

static void count_instructions(lua_State *L, lua_Debug *event) {
  (void)event;
  Control *control = control_of(L);
  Budget *budget = &control->budget;
  if (budget->limits.instructions == 0) { /* a coroutine that has outlived the call that made it */
    lua_sethook(L, NULL, 0, 0);
    return;
  }
  bool cancelled = atomic_load(&control->interrupt->cancelled);
  bool late = budget->limits.seconds > 0 && os_wall_seconds() > budget->deadline;
  budget->left -= lua_gethookcount(L);
  if (!cancelled && !late && budget->left > 0) return;

  /* From here on every instruction fails, so that a pcall in a loop cannot hide the error. */
  lua_sethook(L, count_instructions, LUA_MASKCOUNT, 1);
  if (cancelled)
    lua_pushliteral(L, ERROR_INTERRUPTED);
  else if (late)
    lua_pushfstring(L, "ran out of time, with %f seconds allowed", budget->limits.seconds);
  else
    lua_pushfstring(L, "stopped after %I instructions: is this an endless loop?",
                    budget->limits.instructions);
  lua_error(L);
}

/* Makes the error a string that begins with a place in the user's code, if there is one. */
static int locate_error(lua_State *L) {
  if (!lua_isstring(L, 1) && !(luaL_callmeta(L, 1, "__tostring") && lua_isstring(L, -1)))
    lua_pushfstring(L, "raised a %s value", luaL_typename(L, 1));
  const char *message = lua_tostring(L, -1);
  push_users_line(L);
  const char *place = lua_tostring(L, -1);
  size_t file = strcspn(place, ":");
  if (strncmp(message, place, file) == 0 && message[file] == ':') place = "";
  lua_pushfstring(L, "%s%s", place, message);
  return 1;
}

static int raise_interrupted(lua_State *L) {
  lua_pushliteral(L, ERROR_INTERRUPTED);
  return lua_error(L);
}

int control_call(lua_State *L, int arguments, int results, Limits limits) {
  Control *control = control_of(L);
  Budget outer = control->budget;
  lua_Integer limit = limits.instructions;
  lua_Hook hook = lua_gethook(L);
  int mask = lua_gethookmask(L), count = lua_gethookcount(L);
  if (limit > 0) {
    double deadline =
        limits.seconds > 0 ? os_wall_seconds() + limits.seconds + CONTROL_GRACE_SECONDS : 0;
    control->budget = (Budget){limits, limit, deadline};
    lua_sethook(L, count_instructions, LUA_MASKCOUNT,
                limit < CHECK_EVERY ? (int)limit : CHECK_EVERY);
  }

  int handler = lua_gettop(L) - arguments;
  lua_pushcfunction(L, locate_error);
  lua_insert(L, handler);
  int status = lua_pcall(L, arguments, results, handler);
  lua_remove(L, handler);

  if (limit > 0) {
    control->budget = outer;
    lua_sethook(L, hook, mask, count);
  }
  /* A short call can end before its hook has noticed. */
  if (status == LUA_OK && atomic_load(&control->interrupt->cancelled)) {
    lua_settop(L, handler - 1);
    lua_pushcfunction(L, raise_interrupted);
    status = lua_pcall(L, 0, 0, 0);
  }
  return status;
}

int control_call_user(lua_State *L, int arguments, int results, lua_Integer limit) {
  bool guarded =
      lua_gethook(L) == count_instructions && control_of(L)->budget.limits.instructions > 0;
  return control_call(L, arguments, results, (Limits){.instructions = guarded ? 0 : limit});
}

bool control_exhausted(lua_State *L) {
  return lua_gethook(L) == count_instructions && lua_gethookcount(L) == 1;
}

/* guard(limit, f, ...) returns what pcall(f, ...) would. */
static int guard(lua_State *L) {
  lua_Integer limit = luaL_checkinteger(L, 1);
  luaL_checkany(L, 2);
  lua_pushboolean(L, true);
  lua_replace(L, 1);
  if (control_call(L, lua_gettop(L) - 2, LUA_MULTRET, (Limits){.instructions = limit}) != LUA_OK) {
    lua_pushboolean(L, false);
    lua_replace(L, 1);
  }
  return lua_gettop(L);
}

static int interrupted(lua_State *L) {
  lua_pushboolean(L, atomic_load(&control_of(L)->interrupt->requested));
  return 1;
}

void bind_control(lua_State *L) {
  static const luaL_Reg functions[] = {
      {"guard", guard}, {"interrupted", interrupted}, {NULL, NULL}};
  luaL_setfuncs(L, functions, 0);
  set_number(L, "instruction_limit", CONTROL_INSTRUCTION_LIMIT);
}
