/* Lua's side of control.h: guarded calls, the limits in force, and coroutines that keep to them. */
#include "bindings/base/control.h"
#include "bindings/base/parts.h"

/* What resuming a coroutine costs, since a short one ends before its instructions are counted. */
enum { RESUME_INSTRUCTIONS = 20 };

/* Calls the function at 2, and returns what pcall would, with an error's kind after its message. */
static int call_guarded(lua_State *L, Limits limits) {
  luaL_checkany(L, 2);
  lua_pushboolean(L, true);
  lua_replace(L, 1);
  ErrorKind kind = control_call(L, lua_gettop(L) - 2, LUA_MULTRET, limits);
  if (kind != ERROR_NONE) {
    lua_pushboolean(L, false);
    lua_replace(L, 1);
    push_error_kind(L, kind);
  }
  return lua_gettop(L);
}

static Limits check_limits(lua_State *L) {
  Limits limits = {.instructions = luaL_checkinteger(L, 1)};
  luaL_argcheck(L, limits.instructions >= 0, 1, "a limit cannot be negative");
  if (limits.instructions > 0) limits.bytes = control_of(L)->in_force.bytes;
  return limits;
}

/* guard(limit, f, ...) */
static int guard(lua_State *L) { return call_guarded(L, check_limits(L)); }

/* guard_agent(limit, f, ...) counts all that f has others do, too. */
static int guard_agent(lua_State *L) {
  Limits limits = check_limits(L);
  limits.inclusive = true;
  return call_guarded(L, limits);
}

/* interruptible(f) sets no limit, but its hook lets an interrupt through pcall. */
static int interruptible(lua_State *L) {
  Control *control = control_of(L);
  luaL_checktype(L, 1, LUA_TFUNCTION);
  lua_pushnil(L);
  lua_insert(L, 1);
  control->depth--;
  int results = call_guarded(L, (Limits){.instructions = LUA_MAXINTEGER});
  control->depth++;
  return results;
}

/* limits(instructions, megabytes) returns the limits in force, and replaces those that are given.
 */
static int limits(lua_State *L) {
  Limits *in_force = &control_of(L)->in_force, before = *in_force;
  lua_Integer instructions = luaL_optinteger(L, 1, before.instructions);
  luaL_argcheck(L, instructions > 0, 1, "a limit must be positive");
  in_force->bytes = (ptrdiff_t)opt_int(L, 2, 1, INT_MAX, (int)(before.bytes >> 20)) << 20;
  in_force->instructions = instructions;
  lua_pushinteger(L, before.instructions);
  lua_pushinteger(L, before.bytes >> 20);
  return 2;
}

/* charge_agent(instructions) does nothing unless an agent is running. */
static int charge_agent(lua_State *L) {
  lua_Number instructions = luaL_checknumber(L, 1);
  luaL_argcheck(L, instructions >= 0, 1, "a charge cannot be negative");
  if (control_of(L)->budget.limits.inclusive) control_charge(L, instructions);
  return 0;
}

static int guarded(lua_State *L) {
  lua_pushboolean(L, control_of(L)->depth > 0);
  return 1;
}

static int must_stop(lua_State *L) {
  lua_pushboolean(L, control_exhausted(L) || atomic_load(&control_of(L)->interrupt->cancelled));
  return 1;
}

static int interrupted(lua_State *L) {
  lua_pushboolean(L, atomic_load(&control_of(L)->interrupt->requested));
  return 1;
}

/* Its upvalues are a function of Lua's that resumes a coroutine, and that coroutine unless it is
 * the first argument. */
static int run_coroutine(lua_State *L) {
  Control *control = control_of(L);
  bool wrapped = lua_isthread(L, lua_upvalueindex(2));
  if (!wrapped) luaL_checktype(L, 1, LUA_TTHREAD);
  lua_State *coroutine = lua_tothread(L, wrapped ? lua_upvalueindex(2) : 1);
  lua_State *outer = control->coroutine;
  lua_pushvalue(L, lua_upvalueindex(1));
  lua_insert(L, 1);
  control_share_limits(L, coroutine);
  control->coroutine = coroutine;
  int status = lua_pcall(L, lua_gettop(L) - 1, LUA_MULTRET, 0);
  control->coroutine = outer;
  if (status != LUA_OK) return lua_error(L);
  luaL_checkstack(L, 2, NULL);
  if (atomic_load(&control->interrupt->cancelled)) return raise_interrupted(L);
  control_charge(L, RESUME_INSTRUCTIONS);
  return lua_gettop(L);
}

/* watch_coroutine(f), where f is coroutine.resume or a result of coroutine.wrap, returns a function
 * that does the same, but keeps the coroutine to its caller's limits and open to interrupts. */
static int watch_coroutine(lua_State *L) {
  luaL_argexpected(L, lua_iscfunction(L, 1), 1, "a function of the coroutine library");
  lua_settop(L, 1);
  if (!lua_getupvalue(L, 1, 1)) lua_pushnil(L);
  lua_pushcclosure(L, run_coroutine, 2);
  return 1;
}

void bind_control(lua_State *L) {
  static const luaL_Reg functions[] = {{"guard", guard},
                                       {"guard_agent", guard_agent},
                                       {"interruptible", interruptible},
                                       {"limits", limits},
                                       {"charge_agent", charge_agent},
                                       {"guarded", guarded},
                                       {"must_stop", must_stop},
                                       {"interrupted", interrupted},
                                       {"watch_coroutine", watch_coroutine},
                                       {NULL, NULL}};
  luaL_setfuncs(L, functions, 0);
  set_number(L, "instruction_limit", BUDGET_INSTRUCTIONS);
  set_number(L, "memory_limit", BUDGET_MEGABYTES);
}
