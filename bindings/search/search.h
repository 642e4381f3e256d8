/* The searches. golua/agents/search.lua checks what users give them, and scripts/types/search.lua
 * lists the settings that are read here. */
#pragma once

#include "bindings/base/check.h"
#include "search/search.h"

/* The arguments of a search for a move. The fourth is its own: its hooks, or its tree. */
enum { POSITION = 1, STREAM, SETTINGS, OWN, SECONDS, REPORT };

/* A search of a copy of the position in argument 1, which nothing else can reach. */
Search push_search(lua_State *L, Error *error);

/* The same for a move, with the stream, the deadline and the memory that those arguments give. */
Search push_move_search(lua_State *L, Error *error);

/* Pushes a table with the move and its value. A report has all that every search finds. */
void push_found(lua_State *L, const Game *game, const SearchResult *found, bool report);

/* Counts a search of so many nodes against the instruction limit of the code that asked for it. */
void charge_search(lua_State *L, uint64_t nodes);
