/* golua.Arena: threads with a Lua state for each, which run one job at a time.
 *
 * Each job is a method that takes a description. golua/play/arena/ checks what users give and
 * writes the description; scripts/types/core.lua lists its fields. Whatever a method pushes stays
 * on the stack until its job is over, which keeps C's pointers into it good.
 */
#pragma once

#include "bindings/arena/workers.h"

#define ARENA_TYPE "golua.Arena"

/* A method's arguments, and the list of copies of its starts that begin_job pushes. */
enum { SELF = 1, DESCRIPTION, STARTS };

/* The userdata, with what every kind of job reads from its description. */
typedef struct {
  Executor executor;
  Arena arena;
  Workers workers;
  bool closed;
  Rng rng;
  const Game *const *starts; /* copies, which no user's code can change during the job */
  int start_count, agent_count;
} Job;

/* Checks the arguments, and readies the workers for the description's agents and games. */
Job *begin_job(lua_State *L);

/* Pushes a list from the description, and returns its length. */
int push_list(lua_State *L, const char *name, int least, int most);

/* For a job that trains: pushes the design of the description's `model` and `shape`. It must have
 * these heads, and fit every start. */
const Design *push_job_design(lua_State *L, const Job *job, unsigned heads);
