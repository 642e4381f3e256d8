/* Ctrl-C and its kin, for the executable. The library itself never touches a signal.
 *
 * An interrupt stops Lua at once with an error. While a run is in progress the handler is patient:
 * it first only asks, so that the run can finish its generation and save, and insists after two
 * seconds or a second interrupt.
 */
#pragma once

#include <lua.h>

/* Directs signals at `L`, which must have golua open; NULL detaches them before it is closed. */
void signals_attach(lua_State *L);

/* Adds `patient` and `clear_interrupt` to the table on top of the stack. */
void bind_signals(lua_State *L);
