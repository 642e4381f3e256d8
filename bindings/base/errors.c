#include "bindings/base/errors.h"

#include <stdio.h>
#include <string.h>

#include "bindings/base/parts.h"

static const char NOTE_KEY = 0;

/* From ERROR_FAILURE on. */
static const char *const KINDS[] = {"failure", "misuse", "illegal_move", "memory",  "interrupted",
                                    "game",    "limit",  "needs_host",   "unready", NULL};

static ErrorNote *note_of(lua_State *L) {
  lua_rawgetp(L, LUA_REGISTRYINDEX, &NOTE_KEY);
  ErrorNote *note = lua_touserdata(L, -1);
  lua_pop(L, 1);
  return note;
}

ErrorNote *errors_install(lua_State *L) {
  ErrorNote *note = note_of(L);
  if (note) return note;
  note = lua_newuserdatauv(L, sizeof *note, 0);
  *note = (ErrorNote){0};
  lua_rawsetp(L, LUA_REGISTRYINDEX, &NOTE_KEY);
  return note;
}

/* The error on top of the stack; empty if it is not a string. */
static const char *message_of(lua_State *L) {
  return lua_type(L, -1) == LUA_TSTRING ? lua_tostring(L, -1) : "";
}

int raise_kind(lua_State *L, ErrorKind kind) {
  ErrorNote *note = note_of(L);
  note->kind = kind;
  (void)snprintf(note->opening, sizeof note->opening, "%s", message_of(L));
  return lua_error(L);
}

int raise_error(lua_State *L, const Error *error) {
  lua_pushstring(L, error->message);
  return raise_kind(L, error->kind);
}

int raise_no_memory(lua_State *L) {
  Error error;
  error_no_memory(&error);
  return raise_error(L, &error);
}

int raise_interrupted(lua_State *L) {
  Error error;
  error_interrupted(&error);
  return raise_error(L, &error);
}

ErrorKind error_kind_of(lua_State *L, int status, const ErrorNote *note) {
  if (status == LUA_OK || status == LUA_YIELD) return ERROR_NONE;
  if (status == LUA_ERRMEM) return ERROR_MEMORY;
  bool noted = note->kind != ERROR_NONE && strstr(message_of(L), note->opening);
  return noted ? note->kind : ERROR_FAILURE;
}

ErrorKind protected_call(lua_State *L, int arguments, int results) {
  ErrorNote *note = note_of(L), outer = take_note(note);
  int status = lua_pcall(L, arguments, results, 0);
  ErrorKind kind = error_kind_of(L, status, note);
  *note = outer;
  return kind;
}

bool pop_error(lua_State *L, ErrorKind kind, Error *error) {
  error_set(error, kind, "%s",
            lua_type(L, -1) == LUA_TSTRING ? lua_tostring(L, -1) : "unknown error");
  lua_pop(L, 1);
  return false;
}

void push_error_kind(lua_State *L, ErrorKind kind) {
  lua_pushstring(L, KINDS[kind - ERROR_FAILURE]);
}

ErrorKind check_error_kind(lua_State *L, int arg) {
  return (ErrorKind)(ERROR_FAILURE + luaL_checkoption(L, arg, NULL, KINDS));
}

/* The stack has the outer note, or nil if there was none, and then the call's results. */
static int finish_catch(lua_State *L, int status, lua_KContext unused) {
  (void)unused;
  luaL_checkstack(L, 2, NULL);
  ErrorNote *note = note_of(L);
  ErrorKind kind = error_kind_of(L, status, note);
  const ErrorNote *outer = lua_touserdata(L, 1);
  *note = outer ? *outer : (ErrorNote){0};
  lua_pushboolean(L, kind == ERROR_NONE);
  lua_replace(L, 1);
  if (kind != ERROR_NONE) push_error_kind(L, kind);
  return lua_gettop(L);
}

/* catch(f, ...) returns what pcall(f, ...) would, with an error's kind after its message. */
static int catch_error(lua_State *L) {
  luaL_checkany(L, 1);
  ErrorNote outer = take_note(note_of(L));
  if (outer.kind == ERROR_NONE)
    lua_pushnil(L);
  else
    *(ErrorNote *)lua_newuserdatauv(L, sizeof outer, 0) = outer;
  lua_insert(L, 1);
  return finish_catch(L, lua_pcallk(L, lua_gettop(L) - 2, LUA_MULTRET, 0, 0, finish_catch), 0);
}

/* raise(kind, message) */
static int raise_from_lua(lua_State *L) {
  ErrorKind kind = check_error_kind(L, 1);
  lua_settop(L, 2);
  return raise_kind(L, kind);
}

void bind_errors(lua_State *L) {
  static const luaL_Reg functions[] = {
      {"catch", catch_error}, {"raise", raise_from_lua}, {NULL, NULL}};
  luaL_setfuncs(L, functions, 0);
}
