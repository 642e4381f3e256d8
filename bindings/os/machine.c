/* The clocks, and what the machine has for this process. */
#include "os/machine.h"

#include <unistd.h>

#include "bindings/base/check.h"
#include "bindings/base/parts.h"
#include "os/clock.h"

static int wall_seconds(lua_State *L) {
  lua_pushnumber(L, os_wall_seconds());
  return 1;
}

static int cpu_seconds(lua_State *L) {
  lua_pushnumber(L, os_process_seconds());
  return 1;
}

static int cores(lua_State *L) {
  lua_pushinteger(L, os_cores());
  return 1;
}

static int memory(lua_State *L) {
  lua_pushnumber(L, (lua_Number)os_memory());
  return 1;
}

static int entropy(lua_State *L) {
  lua_pushinteger(L, (lua_Integer)os_entropy());
  return 1;
}

static int process_id(lua_State *L) {
  lua_pushinteger(L, getpid());
  return 1;
}

void bind_clocks(lua_State *L) {
  static const luaL_Reg functions[] = {{"wall_seconds", wall_seconds},
                                       {"cpu_seconds", cpu_seconds},
                                       {"entropy", entropy},
                                       {"process_id", process_id},
                                       {NULL, NULL}};
  luaL_setfuncs(L, functions, 0);
}

/* These read the system's files. */
void bind_machine(lua_State *L) {
  set_function(L, "cores", cores);
  set_function(L, "memory", memory);
}
