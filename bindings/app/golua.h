/* golua, for programs that embed it. Link with the flags from `pkg-config golua`.
 *
 * There are two ways in. An engine runs Lua text and gives JSON, and needs none of Lua's headers.
 * golua_open puts golua into a lua_State of your own.
 *
 * Everything golua keeps belongs to one engine or state, so those on different threads share
 * nothing. It sets no signal handler, prints nothing, and never ends the process. Its results never
 * depend on the locale, and it leaves yours as it was.
 */
#ifndef GOLUA_H
#define GOLUA_H

#ifdef __cplusplus
extern "C" {
#endif

/* A host that has Lua's header may rely on getting it from this one. */
#ifdef __has_include
#if __has_include(<lua.h>)
#include <lua.h>
#endif
#endif

typedef struct lua_State lua_State;

#define GOLUA_VERSION "0.1.0"

#define GOLUA_API __attribute__((visibility("default")))

/* Only one thread at a time may use an engine, except to call golua_cancel. */
typedef struct golua_Engine golua_Engine;

/* NULL if memory is short. */
GOLUA_API golua_Engine *golua_create(void);

/* Runs a Lua expression or chunk, with `golua` loaded, and gives its first value as JSON. Globals
 * last from call to call, and os.exit is an error. On failure it gives NULL, and the engine can
 * still be used. The string is the engine's, and lasts until the next golua_eval. */
GOLUA_API const char *golua_eval(golua_Engine *engine, const char *code);

/* Why the last golua_eval failed, or "" if it did not. It lasts as long as a result would. */
GOLUA_API const char *golua_error(const golua_Engine *engine);

/* `json` has `phase`, `generation`, `total` if that is known, and the latest `metrics`. */
typedef void golua_Progress(const char *json, void *data);

/* Sets what is called as each generation of a run ends, on the thread that is in golua_eval. It may
 * call golua_cancel, and nothing else of this engine's. NULL removes it. */
GOLUA_API void golua_on_progress(golua_Engine *engine, golua_Progress *callback, void *data);

/* Makes the golua_eval in progress, if any, fail soon. A run keeps its last checkpoint. */
GOLUA_API void golua_cancel(golua_Engine *engine);

/* No call may be in progress. NULL is ignored. */
GOLUA_API void golua_destroy(golua_Engine *engine);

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
