/* Options (base/option.h) between C structs and Lua tables. A list of options may be NULL. */
#pragma once

#include "base/option.h"
#include "bindings/base/check.h"

/* Sets a field of the table on top of the stack to a table of golua.Option by name, as
 * golua/internal/options.lua takes them. */
void set_options(lua_State *L, const char *name, const Option *options);

/* Sets the fields of the struct at `owner` from the table at `table`. One that is missing gets its
 * default. If it has none, it becomes 0 when `partial`, and otherwise that is an error. */
void read_options(lua_State *L, int table, const Option *options, void *owner, bool partial);

/* Copies the fields of the struct at `owner` into the table on top of the stack. */
void write_options(lua_State *L, const Option *options, const void *owner);
