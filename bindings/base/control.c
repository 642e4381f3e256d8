#include "bindings/base/control.h"

#include <stdio.h>
#include <string.h>

#include "bindings/base/parts.h"
#include "os/c_locale.h"

static const char CONTROL_KEY = 0;

/* Instructions between checks. The library's functions count as one each, however slow they are, so
 * a call with a clock starts with few, and doubles them while they pass quickly. So does a
 * coroutine, whose last few are never counted. */
enum { CHECK_EVERY = 10000, FIRST_CHECK = 100 };
#define QUICK_SECONDS 0.002

Control *control_of(lua_State *L) {
  /* Every query in a guarded call asks, and then the allocator knows, which is quicker. */
  void *heap = NULL;
  if (lua_getallocf(L, &heap) == heap_allocate)
    return (Control *)((char *)heap - offsetof(Control, heap));
  lua_rawgetp(L, LUA_REGISTRYINDEX, &CONTROL_KEY);
  Control *control = lua_touserdata(L, -1);
  lua_pop(L, 1);
  return control;
}

Control *control_install(lua_State *L, lua_CFunction open_library) {
  Control *control = control_of(L);
  if (control) return control;
  ErrorNote *note = errors_install(L);
  control = lua_newuserdatauv(L, sizeof *control, 0);
  *control = (Control){
      .interrupt = &control->own,
      .open_library = open_library,
      .in_force = {.instructions = BUDGET_INSTRUCTIONS, .bytes = (ptrdiff_t)BUDGET_MEGABYTES << 20},
      .heap.budget = &control->budget,
      .note = note};
  lua_rawsetp(L, LUA_REGISTRYINDEX, &CONTROL_KEY);
  return control;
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

static bool must_stop(const Control *control) {
  return control->budget.overrun != WITHIN_LIMITS || atomic_load(&control->interrupt->cancelled);
}

static int raise_overrun(lua_State *L) {
  Control *control = control_of(L);
  if (!control->stopped_at[0]) {
    push_users_line(L);
    (void)snprintf(control->stopped_at, sizeof control->stopped_at, "%s", lua_tostring(L, -1));
  }
  lua_pushstring(L, control->stopped_at);
  budget_push_overrun(&control->budget, L);
  lua_concat(L, 2);
  return raise_kind(L, ERROR_LIMIT);
}

static void count_instructions(lua_State *L, lua_Debug *event) {
  (void)event;
  Control *control = control_of(L);
  Budget *budget = &control->budget;
  if (budget->limits.instructions == 0) { /* a coroutine that has outlived the call that made it */
    lua_sethook(L, NULL, 0, 0);
    return;
  }
  int count = lua_gethookcount(L), next = FIRST_CHECK;
  double last_check = budget->checked_at;
  budget->left -= count;
  budget_check(budget);
  budget_check_memory(budget, &control->heap, L);
  if (budget->checked_at - last_check < QUICK_SECONDS)
    next = 2 * count < CHECK_EVERY ? 2 * count : CHECK_EVERY;
  /* Once it must stop, every instruction fails, so that a pcall in a loop cannot hide the error. */
  if (must_stop(control)) next = 1;
  if (next != count) lua_sethook(L, count_instructions, LUA_MASKCOUNT, next);
  if (atomic_load(&control->interrupt->cancelled)) raise_interrupted(L);
  if (budget->overrun != WITHIN_LIMITS) raise_overrun(L);
}

static bool is_counted(lua_State *L, const Control *control) {
  return lua_gethook(L) == count_instructions && control->budget.limits.instructions > 0;
}

static void stop_soon_if_due(lua_State *L, const Control *control) {
  const Budget *budget = &control->budget;
  bool large = budget->limits.bytes > 0 && control->heap.growth - budget->base > budget->collect_at;
  if (is_counted(L, control) && (large || must_stop(control)))
    lua_sethook(L, count_instructions, LUA_MASKCOUNT, 1);
}

void control_charge_guarded(lua_State *L, double instructions) {
  Control *control = control_of(L);
  Budget *budget = &control->budget;
  if (budget->left <= 0) instructions = CHECK_EVERY;
  lua_Integer charge = instructions < 1e15 ? (lua_Integer)instructions : (lua_Integer)1e15;
  budget->left -= charge;
  budget->unchecked += charge;
  if (budget->unchecked < CHECK_EVERY && budget->overrun == WITHIN_LIMITS) return;
  budget_check(budget);
  stop_soon_if_due(L, control);
}

void control_hold(lua_State *L, ptrdiff_t bytes) {
  Heap *heap = &control_of(L)->heap;
  heap->outside += bytes;
  heap->growth += bytes;
}

void control_swap_random(lua_State *L, MathRandom *other) {
  Control *control = control_of(L);
  if (!control->random) control->random = math_random_of(L);
  MathRandom present = *control->random;
  *control->random = *other;
  *other = present;
}

void control_share_limits(lua_State *L, lua_State *coroutine) {
  if (!is_counted(L, control_of(L))) return;
  bool is_new = lua_status(coroutine) == LUA_OK;
  if (!lua_gethook(coroutine) || (is_new && lua_gethook(coroutine) == count_instructions))
    lua_sethook(coroutine, count_instructions, LUA_MASKCOUNT, FIRST_CHECK);
}

bool control_is_counting(lua_State *L) { return is_counted(L, control_of(L)); }

void control_renew(lua_State *L) {
  Budget *budget = &control_of(L)->budget;
  budget->left = budget->limits.instructions;
  /* Setting the hook again starts its count again. */
  lua_sethook(L, lua_gethook(L), lua_gethookmask(L), lua_gethookcount(L));
}

bool control_exhausted(lua_State *L) { return control_of(L)->budget.overrun != WITHIN_LIMITS; }

/* Makes the error a string that begins with a place in the user's code, if there is one. */
static int locate_error(lua_State *L) {
  if (!lua_isstring(L, 1) && !(luaL_callmeta(L, 1, "__tostring") && lua_isstring(L, -1)))
    lua_pushfstring(L, "raised a %s value", luaL_typename(L, 1));
  const char *message = lua_tostring(L, -1);
  push_users_line(L);
  const char *place = lua_tostring(L, -1);
  /* Misuse of golua by a user's code is a failure of that code, and not of the command line. */
  ErrorNote *note = control_of(L)->note;
  if (*place && note->kind == ERROR_MISUSE) note->kind = ERROR_FAILURE;
  size_t file = strcspn(place, ":");
  if (strncmp(message, place, file) == 0 && message[file] == ':') place = "";
  lua_pushfstring(L, "%s%s", place, message);
  return 1;
}

/* The same, with a line for each of the user's calls in progress. */
static int trace_error(lua_State *L) {
  enum { MOST_LINES = 10, MOST_FRAMES = 200 };
  locate_error(L);
  lua_Debug frame;
  for (int level = 0, lines = 0; level < MOST_FRAMES && lua_getstack(L, level, &frame); level++) {
    lua_getinfo(L, "Sln", &frame);
    if (frame.source[0] == '=' || frame.currentline <= 0 || ++lines > MOST_LINES) continue;
    lua_pushfstring(L, "\n  at %s:%d%s%s", frame.short_src, frame.currentline,
                    frame.name ? ", in " : "", frame.name ? frame.name : "");
    lua_concat(L, 2);
  }
  return 1;
}

static int raise_false_shortage(lua_State *L) {
  lua_pushliteral(L, "raised the error 'not enough memory', though memory was not short");
  return raise_kind(L, ERROR_FAILURE);
}

/* Replaces all from `first` up on the stack with the error that `raiser` raises. The budget may
 * have no room for its message. */
static ErrorKind fail_instead(lua_State *L, Control *control, int first, lua_CFunction raiser) {
  Budget *budget = control->heap.budget, unlimited = {0};
  control->heap.budget = &unlimited;
  lua_settop(L, first - 1);
  lua_pushcfunction(L, raiser);
  ErrorKind kind = protected_call(L, 0, 0);
  control->heap.budget = budget;
  return kind;
}

/* Calls under the budget in progress. Lua takes any error with the text of its own "not enough
 * memory" for a real shortage, so the allocator is asked what really happened. */
static ErrorKind call(lua_State *L, Control *control, int arguments, int results, bool traced) {
  Heap *heap = &control->heap;
  Budget *budget = &control->budget;
  bool failed_before = heap->failed, watched = lua_getallocf(L, NULL) == heap_allocate;
  heap->failed = heap->refused = false;
  ErrorNote outer = take_note(control->note);
  int handler = lua_gettop(L) - arguments;
  lua_pushcfunction(L, traced ? trace_error : locate_error);
  lua_insert(L, handler);
  int status = lua_pcall(L, arguments, results, handler);
  lua_remove(L, handler);
  ErrorNote note = *control->note;
  *control->note = outer;
  bool starved = heap->failed;
  heap->failed |= failed_before;

  if (status == LUA_OK) {
    /* A short call can end before its hook has noticed anything. */
    if (atomic_load(&control->interrupt->cancelled))
      return fail_instead(L, control, handler, raise_interrupted);
    budget_check_memory(budget, heap, L);
    if (budget->overrun != PAST_MEMORY) return ERROR_NONE;
    return fail_instead(L, control, handler, raise_overrun);
  }
  if (starved) return ERROR_MEMORY;
  if (status == LUA_ERRMEM && heap->refused) {
    budget->overrun = PAST_MEMORY;
    return fail_instead(L, control, handler, raise_overrun);
  }
  if (status == LUA_ERRMEM && watched && note.kind != ERROR_MEMORY)
    return fail_instead(L, control, handler, raise_false_shortage);
  return error_kind_of(L, status, &note);
}

/* Calls under a budget of its own. */
static ErrorKind call_within(lua_State *L, Control *control, int arguments, int results,
                             Limits limits) {
  Heap *heap = &control->heap;
  Budget outer = control->budget;
  lua_Hook hook = lua_gethook(L);
  int mask = lua_gethookmask(L), count = lua_gethookcount(L);
  control->budget = budget_open(limits, &outer, heap);
  if (outer.overrun == WITHIN_LIMITS) control->stopped_at[0] = '\0';
  int first = control->budget.deadline > 0 ? FIRST_CHECK : CHECK_EVERY;
  if (limits.instructions > 0)
    lua_sethook(L, count_instructions, LUA_MASKCOUNT,
                limits.instructions < first ? (int)limits.instructions : first);
  bool outermost = lua_getallocf(L, NULL) != heap_allocate;
  if (outermost) {
    heap->allocate = lua_getallocf(L, &heap->data);
    lua_setallocf(L, heap_allocate, heap);
  }

  ErrorKind kind = call(L, control, arguments, results, limits.traced);

  if (outermost) lua_setallocf(L, heap->allocate, heap->data);
  budget_close(&control->budget, &outer, heap);
  if (outer.overrun == WITHIN_LIMITS) control->stopped_at[0] = '\0';
  control->budget = outer;
  if (limits.instructions > 0) lua_sethook(L, hook, mask, count);
  stop_soon_if_due(L, control);
  return kind;
}

/* Whether a call can simply go on with its caller's budget. */
static bool shares_budget(lua_State *L, const Control *control, Limits limits) {
  if (limits.instructions == 0) return limits.bytes == 0 || is_counted(L, control);
  return is_counted(L, control) && control->budget.limits.inclusive && limits.seconds == 0 &&
         limits.instructions >= control->budget.left;
}

ErrorKind control_call(lua_State *L, int arguments, int results, Limits limits) {
  Control *control = control_of(L);
  locale_t previous = control->depth++ == 0 ? c_locale_enter() : (locale_t)0;
  ErrorKind kind = shares_budget(L, control, limits)
                       ? call(L, control, arguments, results, limits.traced)
                       : call_within(L, control, arguments, results, limits);
  control->depth--;
  c_locale_leave(previous);
  return kind;
}

ErrorKind control_call_user(lua_State *L, int arguments, int results, lua_Integer limit) {
  const Control *control = control_of(L);
  Limits limits = control->in_force;
  if (limit > 0) limits.instructions = limit;
  return control_call(L, arguments, results, is_counted(L, control) ? (Limits){0} : limits);
}
