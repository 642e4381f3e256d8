/* golua, for programs that embed it. Link with the flags from `pkg-config golua`.
 *
 * Everything golua keeps belongs to the lua_State it was opened in, so states on different threads
 * share nothing. It sets no signal handler, prints nothing, and never ends the process.
 */
#ifndef GOLUA_H
#define GOLUA_H

#ifdef __cplusplus
extern "C" {
#endif

#include <lua.h>

#define GOLUA_VERSION "0.1.0"

#define GOLUA_API __attribute__((visibility("default")))

/* Makes `require "golua"` work in L, which must have Lua's standard libraries. It leaves the stack
 * as it was and returns 0, so it is also a lua_CFunction. Like luaL_openlibs, it raises a Lua error
 * if memory runs out. */
GOLUA_API int golua_open(lua_State *L);

/* What the stock interpreter calls for `require "golua"`. */
GOLUA_API int luaopen_golua(lua_State *L);

#ifdef __cplusplus
}
#endif

#endif
