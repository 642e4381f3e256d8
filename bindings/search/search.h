/* The searches. golua/agents/search.lua checks what users give them, and scripts/types/search.lua
 * lists the settings that are read here. */
#pragma once

#include "bindings/base/check.h"
#include "search/search.h"

/* A search of a copy of the position in argument 1, which nothing else can reach. */
Search push_search(lua_State *L, Error *error);

/* A number of megabytes, in bytes. */
size_t check_megabytes(lua_State *L, int arg);

/* Counts a search of so many nodes against the instruction limit of the code that asked for it. */
void charge_search(lua_State *L, uint64_t nodes);
