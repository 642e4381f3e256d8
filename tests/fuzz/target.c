/* The libFuzzer target. GOLUA_PARSER names one of parsers/, and harness.lua feeds it each input.
 *
 * The parsers are in Lua, where the compiler's counters see nothing. So a hook counts each step
 * from one line of Lua to the next, in counters that libFuzzer reads beside its own. */
#include <lauxlib.h>
#include <lualib.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#include "bindings/host/golua.h"

int LLVMFuzzerInitialize(int *count, char ***arguments);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length);

__attribute__((used, section("__libfuzzer_extra_counters"))) static uint8_t steps[1 << 15];
static unsigned last_line;
static lua_State *state;

static void count_step(lua_State *L, lua_Debug *event) {
  (void)L;
  uint8_t *counter = &steps[(last_line * 331 + (unsigned)event->currentline) % sizeof steps];
  *counter += *counter < UINT8_MAX;
  last_line = (unsigned)event->currentline;
}

static void require_success(int status) {
  if (status == LUA_OK) return;
  (void)fprintf(stderr, "%s\n", lua_tostring(state, -1));
  abort();
}

int LLVMFuzzerInitialize(int *count, char ***arguments) {
  (void)count;
  (void)arguments;
  state = luaL_newstate();
  luaL_openlibs(state);
  golua_open(state);
  require_success(luaL_dofile(state, "tests/fuzz/harness.lua"));
  return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
  last_line = 0;
  lua_sethook(state, count_step, LUA_MASKLINE, 0);
  lua_pushvalue(state, 1);
  lua_pushlstring(state, (const char *)bytes, length);
  require_success(lua_pcall(state, 1, 0, 0));
  return 0;
}
