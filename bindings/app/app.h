/* The parts that only the executable has. Each bind_ function adds to golua.internal.app, the table
 * on top of the stack; scripts/types/app.lua gives the signatures. */
#pragma once

#include <lua.h>

void bind_signals(lua_State *L);
void bind_terminal(lua_State *L);

/* Without libedit it adds nothing. */
void bind_editor(lua_State *L);

/* If a launcher started this process, joins its cluster, or raises why it cannot. */
void bind_cluster(lua_State *L);

/* Leaves the cluster, if any. Unless all ranks are at rest, that ends them with this status. */
void cluster_leave(int status);

/* Directs signals at `L`, which must have golua open; NULL detaches them before it is closed. */
void signals_attach(lua_State *L);

/* The handler of SIGTSTP. It stops this process and its children, and returns when they go on. */
void pause_on_signal(int number);
