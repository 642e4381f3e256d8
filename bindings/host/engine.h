/* What the files behind golua.h share. golua/host/init.lua is the Lua side of an engine. */
#pragma once

#include <locale.h>
#include <sys/types.h>

#include "bindings/base/control.h"
#include "bindings/host/golua.h"
#include "os/c_locale.h"

typedef struct Sandbox Sandbox;

/* What an engine changes in the calling thread while it runs Lua. */
typedef struct {
  locale_t locale;
  bool pipe_was_blocked;
} HostThread;

struct golua_Engine {
  lua_State *L;     /* NULL if it is a sandbox, whose state is in another process */
  Sandbox *sandbox; /* NULL if it is not */
  Interrupt interrupt;
  int functions, result, message; /* places in the registry */
  const char *error;              /* that message, or the one in `failure` */
  Error failure;
  int depth;       /* of the calls in progress: a host's function may call the engine again */
  HostThread host; /* of the innermost */
  pid_t process;   /* in which the outermost began; a fork must not call the host's code */
  golua_Progress *progress;
  void *progress_data;
};

/* Gives an engine its Lua state; false if memory is short. */
bool engine_open(golua_Engine *engine, bool sandboxed);

/* Makes `failure` the engine's error, and returns false. engine_fail fills it in first. */
bool engine_failed(golua_Engine *engine);
#define engine_fail(engine, ...)                                                                   \
  (error_set(&(engine)->failure, ERROR_FAILURE, __VA_ARGS__), engine_failed(engine))

/* Lua may run only between these two, and the host's code only outside them. */
void engine_enter(golua_Engine *engine);
void engine_leave(golua_Engine *engine);

/* The same the other way round, for a call from Lua to the host. The first may raise. */
void engine_visit_host(lua_State *L, golua_Engine *engine);
void engine_return_from_host(golua_Engine *engine);

/* Calls `body` with the table of the Lua side's functions and then `data`, until it ends or is
 * cancelled. Unless it fails, the registry's place `result` gets what it returns, if that is not
 * LUA_NOREF. */
bool engine_call(golua_Engine *engine, lua_CFunction body, void *data, int result);

/* Calls one of those functions with some bytes, and gives the text that it returns, or NULL. */
const char *engine_ask(golua_Engine *engine, const char *function, const char *bytes,
                       size_t length);

/* The same, in a sandbox. */
const char *sandbox_ask(golua_Engine *engine, const char *function, const char *bytes,
                        size_t length);
void sandbox_destroy(Sandbox *sandbox);
