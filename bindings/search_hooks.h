/* A search's steps, replaced by Lua functions. Each runs in a protected call, and gets a position
 * of its own, so nothing that it does can upset the search. */
#pragma once

#include "search/search.h"
#include "types.h"

typedef struct {
  lua_State *L;
  int functions, position, rng; /* places on its stack */
  lua_Integer instruction_limit;
  const Search *search;
} LuaHooks;

/* Gives `search` a hook for each function in the table at `functions`, which may also set
 * `instruction_limit`. It may push a value, which must stay until the search is over. */
void hooks_attach(LuaHooks *hooks, lua_State *L, int functions, int rng, Search *search);
