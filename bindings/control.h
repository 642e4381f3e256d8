/* Stopping Lua: on request from outside, or when it has run too long. Each state has one Control.
 */
#pragma once

#include <stdatomic.h>

#include "check.h"

/* The library only reads these. A signal handler or another thread may set them. */
typedef struct {
  atomic_bool requested; /* stop where it is convenient: a run saves first */
  atomic_bool cancelled; /* stop now */
} Interrupt;

typedef struct {
  Interrupt own, *interrupt;  /* a worker's points to its host's */
  lua_CFunction open_library; /* makes `require "golua"` work in a new state */
  lua_Integer limit, left;    /* instructions, for the guarded call in progress */
  double outside_seconds;     /* processor time of the child processes it has talked to */
} Control;

/* Gives the state its Control, unless it has one. */
Control *control_install(lua_State *L, lua_CFunction open_library);

/* Raises no error. */
Control *control_of(lua_State *L);

/* Like lua_pcall, but the call fails after about `limit` instructions, or when cancelled. A limit
 * of 0 runs trusted code at full speed. The error is always a string. Needs 2 free stack slots. */
int control_call(lua_State *L, int arguments, int results, lua_Integer limit);

void bind_control(lua_State *L);
