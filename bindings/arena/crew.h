/* golua.Arena: a pool of threads with a Lua state for each, which runs one job at a time.
 *
 * Each job is a method that takes a description. golua/play/arena/ checks what users give and
 * writes the description; scripts/types/core.lua lists its fields. Whatever a method pushes stays
 * on the stack until its job is over, which keeps C's pointers into it good.
 */
#pragma once

#include "base/crew.h"
#include "bindings/arena/workers.h"

#define ARENA_TYPE "golua.Arena"

/* A method's arguments. */
enum { SELF = 1, DESCRIPTION };

typedef struct {
  Arena *arena; /* NULL once closed */
  bool busy;    /* a job sets this while the core runs */
  Workers workers;
  int guests; /* of the present job */
} LuaArena;

/* Checks the arguments, and readies the workers for the description's guests and games. */
LuaArena *begin_job(lua_State *L, Crew *crew);

/* Pushes a list from the description, and returns its length. */
int push_list(lua_State *L, const char *name, int least, int most);

/* Pushes a list of copies of the description's `starts`, which no user's code can change during the
 * job. Returns the copies, and sets their count. */
const Game *const *push_starts(lua_State *L, int *count);
