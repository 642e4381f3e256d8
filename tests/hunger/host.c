/* Runs a Lua file in a host whose allocations fail on demand. The linker sends golua's calls to the
 * allocator here, and every Lua state, a worker's too, allocates here. */
#include <lauxlib.h>
#include <lualib.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

#include "bindings/host/golua.h"

enum { BY_C, BY_LUA };

/* Allocations of one kind are counted, and so many of them fail from the one numbered `first`. */
static atomic_long kind, made, first, failures;

static bool refuses(int asker) {
  if (asker != kind) return false;
  long number = atomic_fetch_add(&made, 1) + 1;
  return number >= first && number - first < failures;
}

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names. */
void *__real_malloc(size_t bytes), *__wrap_malloc(size_t bytes);
void *__real_calloc(size_t count, size_t bytes), *__wrap_calloc(size_t count, size_t bytes);
void *__real_realloc(void *old, size_t bytes), *__wrap_realloc(void *old, size_t bytes);
void *__real_aligned_alloc(size_t step, size_t bytes),
    *__wrap_aligned_alloc(size_t step, size_t bytes);
lua_State *__wrap_luaL_newstate(void);

void *__wrap_malloc(size_t bytes) { return refuses(BY_C) ? NULL : __real_malloc(bytes); }

void *__wrap_calloc(size_t count, size_t bytes) {
  return refuses(BY_C) ? NULL : __real_calloc(count, bytes);
}

void *__wrap_realloc(void *old, size_t bytes) {
  return refuses(BY_C) ? NULL : __real_realloc(old, bytes);
}

void *__wrap_aligned_alloc(size_t step, size_t bytes) {
  return refuses(BY_C) ? NULL : __real_aligned_alloc(step, bytes);
}

static void *allocate(void *context, void *old, size_t old_bytes, size_t bytes) {
  (void)context;
  if (bytes > 0)
    return (!old || bytes > old_bytes) && refuses(BY_LUA) ? NULL : __real_realloc(old, bytes);
  free(old);
  return NULL;
}

lua_State *__wrap_luaL_newstate(void) { return lua_newstate(allocate, NULL); }
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

/* starve(kind, first, failures, f) gives how many allocations f tried, and then what pcall would.
 */
static int starve(lua_State *L) {
  static const char *const kinds[] = {"c", "lua", NULL};
  lua_settop(L, 4);
  kind = luaL_checkoption(L, 1, NULL, kinds);
  first = (long)luaL_checkinteger(L, 2);
  made = 0;
  failures = (long)luaL_checkinteger(L, 3);
  bool ok = lua_pcall(L, 0, 1, 0) == LUA_OK;
  failures = 0;
  lua_pushinteger(L, made);
  lua_pushboolean(L, ok);
  lua_rotate(L, -3, -1);
  return 3;
}

int main(int count, char **arguments) {
  lua_State *L = luaL_newstate();
  if (!L || count != 2) return EXIT_FAILURE;
  luaL_openlibs(L);
  golua_open(L);
  bool failed = luaL_loadfile(L, arguments[1]) != LUA_OK;
  if (!failed) lua_pushcfunction(L, starve);
  failed = failed || lua_pcall(L, 1, 0, 0) != LUA_OK;
  if (failed) (void)fprintf(stderr, "%s\n", lua_tostring(L, -1));
  lua_close(L);
  return failed;
}
