/* What a call into a user's code may use, and how much of it has gone. control.h applies it. */
#pragma once

#include <lua.h>
#include <stdbool.h>
#include <stddef.h>

/* How far past its time a call may go: a busy machine can hold up any thread for a moment. */
#define BUDGET_GRACE_SECONDS 0.5

/* The defaults. Those instructions take a few seconds. */
#define BUDGET_INSTRUCTIONS 500000000
#define BUDGET_MEGABYTES 1024

/* Each is 0 for no limit. Time and memory are only watched while instructions are, either by this
 * call or by one inside it. */
typedef struct {
  lua_Integer instructions;
  double seconds;
  ptrdiff_t bytes;
  /* The guarded calls inside this one draw on its limits too, as those of an agent's move must. A
   * fitness function's do not, since it may play any number of games. */
  bool inclusive;
  bool traced; /* an error ends with the user's calls that led to it, a line each */
  /* What earlier calls have kept of `bytes`, which the call updates; NULL if it stands alone. */
  ptrdiff_t *held;
} Limits;

typedef enum { WITHIN_LIMITS, PAST_INSTRUCTIONS, PAST_TIME, PAST_MEMORY } Overrun;

typedef struct {
  Limits limits;
  lua_Integer left;      /* instructions */
  lua_Integer unchecked; /* those charged for work in C since the limits were last checked */
  double deadline;       /* 0 if there is none */
  double checked_at;
  ptrdiff_t base;       /* the call holds what the state has grown past this */
  ptrdiff_t collect_at; /* when it seems to hold this much, garbage is collected to find out */
  Overrun overrun;
} Budget;

/* The state's allocator, which is watched while a user's code runs. */
typedef struct {
  lua_Alloc allocate;
  void *data;
  Budget *budget;    /* of the call in progress */
  ptrdiff_t growth;  /* of the state, in bytes, while it has been watched */
  ptrdiff_t outside; /* what its userdata own beyond their own bytes */
  bool failed;       /* the system refused an allocation during the call in progress */
  bool refused;      /* the budget did */
} Heap;

/* The budget of a new call, inside one that has `outer`. */
Budget budget_open(Limits limits, const Budget *outer, const Heap *heap);

/* Charges `outer` for a call that has ended. */
void budget_close(const Budget *inner, Budget *outer, const Heap *heap);

/* Sets `overrun` if the instructions or the time have run out. */
void budget_check(Budget *budget);

/* Sets `overrun` if the call holds too much. It may collect garbage, but raises no error. */
void budget_check_memory(Budget *budget, const Heap *heap, lua_State *L);

/* Pushes a sentence that says which limit was passed. */
void budget_push_overrun(const Budget *budget, lua_State *L);

/* A lua_Alloc, whose data is a Heap. */
void *heap_allocate(void *data, void *block, size_t old_bytes, size_t bytes);
