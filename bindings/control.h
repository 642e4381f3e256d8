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

/* How far past its time a call may go: a busy machine can hold up any thread for a moment. */
#define CONTROL_GRACE_SECONDS 0.5

/* For one call into a user's code, unless it is told otherwise: a few seconds' worth. */
#define CONTROL_INSTRUCTION_LIMIT 500000000

/* What one guarded call may use; 0 for no limit. Time is only watched while instructions are. */
typedef struct {
  lua_Integer instructions;
  double seconds;
} Limits;

typedef struct {
  Limits limits;
  lua_Integer left;
  double deadline;
} Budget;

typedef struct {
  Interrupt own, *interrupt;  /* a worker's points to its host's */
  lua_CFunction open_library; /* makes `require "golua"` work in a new state */
  Budget budget;              /* of the guarded call in progress */
  double outside_seconds;     /* processor time of the child processes it has talked to */
} Control;

/* Gives the state its Control, unless it has one. */
Control *control_install(lua_State *L, lua_CFunction open_library);

/* Raises no error. */
Control *control_of(lua_State *L);

/* Like lua_pcall, but the call fails soon after passing its limits, or when cancelled. Without
 * limits, trusted code runs at full speed. The error is always a string. Needs 2 free stack slots.
 */
int control_call(lua_State *L, int arguments, int results, Limits limits);

/* The same for a user's code that C calls many times over. Inside a guarded call it draws on that
 * call's budget, or a loop round it could never be stopped; otherwise it gets `limit` afresh. */
int control_call_user(lua_State *L, int arguments, int results, lua_Integer limit);

/* Pops the error of a failed protected call into `error`. */
void pop_error(lua_State *L, Error *error);

/* Whether the guarded call in progress has passed its limits. */
bool control_exhausted(lua_State *L);

/* Counts work done in C as so many instructions, or a loop of queries would take too long to stop.
 */
static inline void control_charge(lua_State *L, int instructions) {
  if (lua_gethookmask(L)) control_of(L)->budget.left -= instructions;
}

void bind_control(lua_State *L);
