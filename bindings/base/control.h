/* Stopping Lua: on request from outside, or when it has used too much. Each state has one Control.
 */
#pragma once

#include <stdatomic.h>

#include "bindings/base/budget.h"
#include "bindings/base/check.h"
#include "bindings/base/libraries.h"

/* The library only reads these. A signal handler or another thread may set them. */
typedef struct {
  atomic_bool requested; /* stop where it is convenient: a run saves first */
  atomic_bool cancelled; /* stop now */
} Interrupt;

typedef struct {
  Interrupt own, *interrupt;  /* a worker's points to its host's */
  lua_CFunction open_library; /* makes `require "golua"` work in a new state */
  Limits in_force;            /* the instructions and bytes of a call that is told no others */
  Budget budget;              /* of the guarded call in progress */
  int depth;                  /* of guarded calls */
  Heap heap;
  char stopped_at[LUA_IDSIZE + 16]; /* where the user's code was when it passed a limit */
  lua_State *volatile coroutine;    /* the one that a user's code is running, if any */
  ErrorNote *note;                  /* the state's; see errors.h */
  MathRandom *random;               /* the state's generator, once it has been looked up */
  bool distrusted;                  /* users' code may have damaged the state */
  bool shared;                      /* this is a fork in which two entrants play: see together.h */
  unsigned refused_draws;           /* how often a game's rules have asked for a random number */
  double outside_seconds;           /* processor time of the child processes it has talked to */
} Control;

/* Gives the state its Control, unless it has one. */
Control *control_install(lua_State *L, lua_CFunction open_library);

/* Raises no error. */
Control *control_of(lua_State *L);

/* Like protected_call, but the call fails soon after passing its limits, or when cancelled. Without
 * a limit of instructions, trusted code runs at full speed. The error is always a string, which
 * begins with the place in the user's code if there is one. Needs 2 free stack slots. */
ErrorKind control_call(lua_State *L, int arguments, int results, Limits limits);

/* The same for a user's code that C calls many times over. Inside a guarded call it draws on that
 * call's budget, or a loop round it could never be stopped. Otherwise it gets `limit` instructions
 * afresh, or those in force if that is 0. */
ErrorKind control_call_user(lua_State *L, int arguments, int results, lua_Integer limit);

/* Whether control_call_user would draw on the budget of a call in progress. */
bool control_is_counting(lua_State *L);

/* Gives the guarded call in progress its instructions afresh, for one that does many calls' work.
 */
void control_renew(lua_State *L);

/* Whether the guarded call in progress has passed its limits. */
bool control_exhausted(lua_State *L);

/* Puts a coroutine that L is about to resume under the same limits. */
void control_share_limits(lua_State *L, lua_State *coroutine);

void control_charge_guarded(lua_State *L, double instructions);

/* Counts work done in C as so many instructions, or a loop of queries would take too long to stop.
 * It raises no error: if that passes a limit, the next instruction does. */
static inline void control_charge(lua_State *L, double instructions) {
  if (lua_gethookmask(L)) control_charge_guarded(L, instructions);
}

/* Exchanges the state of math.random with `other`. */
void control_swap_random(lua_State *L, MathRandom *other);

/* Counts memory that a userdata has taken from malloc, or has given back if `bytes` is negative. */
void control_hold(lua_State *L, ptrdiff_t bytes);
