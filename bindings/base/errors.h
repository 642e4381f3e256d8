/* Errors with kinds, in Lua.
 *
 * An error's value is a plain string, which users can print and match. Its kind travels beside it:
 * raising an error notes the kind in the state, and the protected call that catches the error takes
 * the note. So the kind survives code that catches a message and raises it with more said, as
 * coroutine.wrap does, and no message can pass itself off as another kind.
 *
 * A user's own pcall does not take the note. So that the next error does not inherit its kind, the
 * note says which error it is about. A message can thus lose a kind, but can never gain one.
 */
#pragma once

#include <lauxlib.h>

#include "base/error.h"

typedef struct {
  ErrorKind kind;
  char opening[60]; /* of the error's message */
} ErrorNote;

/* Gives the state the place for its note, unless it has one, and returns it. */
ErrorNote *errors_install(lua_State *L);

/* Clears the note, and returns what it was. A protected call starts with none, and afterwards puts
 * back the one that it found, since it may run while another error is on its way up. */
static inline ErrorNote take_note(ErrorNote *note) {
  ErrorNote taken = *note;
  *note = (ErrorNote){0};
  return taken;
}

/* These raise an error, with no place in the code before its message. The first takes the message
 * from the top of the stack. */
int raise_kind(lua_State *L, ErrorKind kind);
int raise_error(lua_State *L, const Error *error);
int raise_no_memory(lua_State *L);
int raise_interrupted(lua_State *L);

/* Like lua_pcall, but returns the error's kind, or ERROR_NONE. */
ErrorKind protected_call(lua_State *L, int arguments, int results);

/* The kind of the error that a protected call, which ended with `status`, has left on top of the
 * stack. `note` is the state's note at that moment. */
ErrorKind error_kind_of(lua_State *L, int status, const ErrorNote *note);

/* Pops the message of a failed call into `error`, and returns false. */
bool pop_error(lua_State *L, ErrorKind kind, Error *error);

/* Kinds as Lua names them, such as "misuse". */
void push_error_kind(lua_State *L, ErrorKind kind);
ErrorKind check_error_kind(lua_State *L, int arg);
