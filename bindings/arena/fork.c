#include "bindings/arena/fork.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

#include "os/clock.h"

enum { MOST_NEWS_BYTES = 64 << 20 };

typedef struct {
  lua_State *L;
  void (*run)(void *context);
  void *context;
} Beginning;

typedef struct {
  const char *function, *bytes;
  size_t length;
} Call;

static int call_manifest(lua_State *L) {
  const Call *call = lua_touserdata(L, 1);
  lua_getfield(L, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
  lua_getfield(L, -1, "golua.internal.manifest");
  lua_getfield(L, -1, call->function);
  lua_pushlstring(L, call->bytes, call->length);
  lua_call(L, 1, 1);
  return 1;
}

/* Calls a function of the manifest module, and leaves its result or its error on the stack. */
static bool ask_manifest(lua_State *L, Call call) {
  lua_pushcfunction(L, call_manifest);
  lua_pushlightuserdata(L, &call);
  return protected_call(L, 1, 1) == ERROR_NONE;
}

static void begin(void *context) {
  const Beginning *beginning = context;
  ask_manifest(beginning->L, (Call){.function = "take_news"});
  lua_pop(beginning->L, 1);
  beginning->run(beginning->context);
}

int fork_start(Process *process, lua_State *L, Limits limits, void (*run)(void *context),
               void *context) {
  /* Lua's heap may reach twice the limit before it is refused. This also stops what it cannot see.
   */
  size_t address_space = 3 * (size_t)limits.bytes + (256 << 20);
  return process_fork(process, address_space, begin, &(Beginning){L, run, context});
}

bool fork_tell(lua_State *L, const void *message, size_t length) {
  (void)fflush(NULL); /* The fork may be killed at any time, and users' files must be whole. */
  size_t news_length = 0;
  bool has_news =
      ask_manifest(L, (Call){.function = "take_news"}) && lua_type(L, -1) == LUA_TSTRING;
  const char *news = has_news ? lua_tolstring(L, -1, &news_length) : "";
  bool told = process_tell(&news_length, sizeof news_length) && process_tell(news, news_length) &&
              process_tell(message, length);
  lua_pop(L, 1);
  return told;
}

WaitLimit fork_wait(lua_State *L, double seconds) {
  return (WaitLimit){os_wall_seconds() + seconds, &control_of(L)->interrupt->cancelled};
}

static int hear_news(lua_State *L, Process *process, size_t length, WaitLimit limit) {
  char *news = length <= MOST_NEWS_BYTES ? malloc(length) : NULL;
  int failure = news ? process_read(process, news, length, limit) : EPROTO;
  if (!failure) {
    if (!ask_manifest(L, (Call){"add_news", news, length})) failure = EPROTO;
    lua_pop(L, 1);
  }
  free(news);
  return failure;
}

int fork_hear(lua_State *L, Process *process, void *message, size_t length, double seconds) {
  WaitLimit limit = fork_wait(L, seconds);
  size_t news_length = 0;
  int failure = process_read(process, &news_length, sizeof news_length, limit);
  if (!failure && news_length > 0) failure = hear_news(L, process, news_length, limit);
  return failure ? failure : process_read(process, message, length, limit);
}
