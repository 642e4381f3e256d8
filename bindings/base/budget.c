#include "bindings/base/budget.h"

#include "os/clock.h"

/* Making a large block is work, such as that of string.rep, which no instruction counts. */
enum { LARGE_BLOCK_BYTES = 4096, BYTES_PER_INSTRUCTION = 32 };

/* What a guarded call costs its caller, however little it does. */
enum { CALL_INSTRUCTIONS = 100 };

Budget budget_open(Limits limits, const Budget *outer, const Heap *heap) {
  Budget budget = {.limits = limits,
                   .left = limits.instructions,
                   .base = heap->growth - (limits.held ? *limits.held : 0),
                   .collect_at = limits.bytes};
  if (limits.seconds > 0) {
    budget.checked_at = os_wall_seconds();
    budget.deadline = budget.checked_at + limits.seconds + BUDGET_GRACE_SECONDS;
  }
  if (!outer->limits.inclusive) return budget;

  budget.limits.inclusive = true;
  budget.limits.bytes = outer->limits.bytes;
  budget.base = outer->base;
  budget.collect_at = outer->collect_at;
  if (outer->deadline > 0 && (budget.deadline == 0 || outer->deadline < budget.deadline)) {
    budget.limits.seconds = outer->limits.seconds;
    budget.deadline = outer->deadline;
    budget.checked_at = outer->checked_at;
  }
  return budget;
}

void budget_close(const Budget *inner, Budget *outer, const Heap *heap) {
  ptrdiff_t held = heap->growth - inner->base;
  if (inner->limits.held) *inner->limits.held = held > 0 ? held : 0;
  outer->left -= CALL_INSTRUCTIONS;
  if (outer->limits.inclusive) {
    outer->left -= inner->limits.instructions - inner->left;
    outer->base = inner->base;
    outer->collect_at = inner->collect_at;
  }
  budget_check(outer);
}

void budget_check(Budget *budget) {
  budget->unchecked = 0;
  if (budget->overrun != WITHIN_LIMITS) return;
  if (budget->deadline > 0) budget->checked_at = os_wall_seconds();
  if (budget->checked_at > budget->deadline)
    budget->overrun = PAST_TIME;
  else if (budget->limits.instructions > 0 && budget->left <= 0)
    budget->overrun = PAST_INSTRUCTIONS;
}

void budget_check_memory(Budget *budget, const Heap *heap, lua_State *L) {
  ptrdiff_t limit = budget->limits.bytes;
  if (limit == 0 || budget->overrun != WITHIN_LIMITS) return;
  if (heap->growth - budget->base <= budget->collect_at) return;
  /* Only what is still in use counts. A position is freed in two cycles, as it has a finaliser. */
  lua_gc(L, LUA_GCCOLLECT);
  lua_gc(L, LUA_GCCOLLECT);
  /* Its garbage may have been collected during another's call, but it cannot hold more than all. */
  ptrdiff_t all = (ptrdiff_t)lua_gc(L, LUA_GCCOUNT) * 1024 + heap->outside;
  if (all > 0 && heap->growth - budget->base > all) budget->base = heap->growth - all;
  ptrdiff_t held = heap->growth - budget->base;
  if (held > limit) budget->overrun = PAST_MEMORY;
  budget->collect_at = held + limit / 4 > limit ? held + limit / 4 : limit;
}

void budget_push_overrun(const Budget *budget, lua_State *L) {
  const Limits *limits = &budget->limits;
  if (budget->overrun == PAST_TIME)
    lua_pushfstring(L, "ran out of time, with %f seconds allowed", limits->seconds);
  else if (budget->overrun == PAST_MEMORY)
    lua_pushfstring(L, "ran past the memory limit of %I MB, which --memory-limit sets",
                    (lua_Integer)(limits->bytes >> 20));
  else
    lua_pushfstring(L, "stopped after %I instructions: is this an endless loop?",
                    limits->instructions);
}

/* Garbage cannot be collected from here, so this refuses only what is far past the limit. */
void *heap_allocate(void *data, void *block, size_t old_bytes, size_t bytes) {
  Heap *heap = data;
  Budget *budget = heap->budget;
  ptrdiff_t change = (ptrdiff_t)bytes - (block ? (ptrdiff_t)old_bytes : 0);
  ptrdiff_t limit = budget->limits.bytes;
  if (limit > 0 && change > 0 &&
      (change > limit || heap->growth + change - budget->base > 2 * limit)) {
    heap->refused = true;
    return NULL;
  }
  void *result = heap->allocate(heap->data, block, old_bytes, bytes);
  if (!result && bytes > 0) {
    heap->failed = true;
    return NULL;
  }
  heap->growth += change;
  if (change >= LARGE_BLOCK_BYTES) budget->left -= change / BYTES_PER_INSTRUCTION;
  return result;
}
