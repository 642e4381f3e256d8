/* Line editing, history and completion for the REPL, if golua was built with libedit. An editor is
 * a Lua userdata, and frees its libedit state when it is collected. */
#include "bindings/app/app.h"

#ifndef GOLUA_LIBEDIT
void bind_editor(lua_State *L) { (void)L; }
#else

#include <histedit.h>
#include <string.h>

#include "bindings/base/check.h"
#include "os/c_locale.h"

#define EDITOR_TYPE "golua.Editor"

enum { HISTORY_LINES = 1000 };
enum { SELF = 1, PROMPT, COMPLETER }; /* the arguments of `read`, which the callbacks use */

typedef struct {
  EditLine *line;
  History *history;
  lua_State *L; /* the state that is in `read`, or NULL */
} Editor;

static Editor *editor_of(EditLine *line) {
  void *editor = NULL;
  el_get(line, EL_CLIENTDATA, &editor);
  return editor;
}

static const char *prompt(EditLine *line) { return lua_tostring(editor_of(line)->L, PROMPT); }

/* Calls the Lua completer, which takes the text before the cursor and returns text to insert and a
 * list to show. This runs under lua_pcall, so that no error unwinds through libedit. */
static int ask_completer(lua_State *L) {
  const LineInfo *info = lua_touserdata(L, 2);
  lua_pop(L, 1);
  lua_pushlstring(L, info->buffer, (size_t)(info->cursor - info->buffer));
  lua_call(L, 1, 2);
  return 2;
}

static unsigned char complete(EditLine *line, int key) {
  (void)key;
  lua_State *L = editor_of(line)->L;
  lua_pushcfunction(L, ask_completer);
  lua_pushvalue(L, COMPLETER);
  lua_pushlightuserdata(L, (void *)el_line(line));
  unsigned char action = CC_REFRESH_BEEP;
  if (lua_pcall(L, 2, 2, 0) == LUA_OK) {
    if (lua_type(L, -2) == LUA_TSTRING && el_insertstr(line, lua_tostring(L, -2)) == 0)
      action = CC_REFRESH;
    if (lua_type(L, -1) == LUA_TSTRING && printf("\n%s\n", lua_tostring(L, -1)) > 0)
      action = CC_REDISPLAY;
  }
  lua_settop(L, COMPLETER);
  return action;
}

static int close_editor(lua_State *L) {
  Editor *editor = luaL_checkudata(L, SELF, EDITOR_TYPE);
  if (editor->line) el_end(editor->line);
  if (editor->history) history_end(editor->history);
  *editor = (Editor){0};
  return 0;
}

static Editor *check_editor(lua_State *L) {
  Editor *editor = luaL_checkudata(L, SELF, EDITOR_TYPE);
  luaL_argcheck(L, editor->line && editor->history && !editor->L, SELF,
                "the editor is closed or in use");
  return editor;
}

static int create(lua_State *L) {
  Editor *editor = lua_newuserdatauv(L, sizeof *editor, 0);
  *editor = (Editor){0};
  luaL_setmetatable(L, EDITOR_TYPE);
  /* libedit drops the characters that the locale lacks. */
  uselocale(newlocale(LC_CTYPE_MASK, "", (locale_t)0));
  editor->line = el_init("golua", stdin, stdout, stderr);
  editor->history = history_init();
  if (!editor->line || !editor->history) return luaL_error(L, "cannot start the line editor");

  HistEvent event;
  history(editor->history, &event, H_SETSIZE, HISTORY_LINES);
  history(editor->history, &event, H_SETUNIQUE, 1);
  el_set(editor->line, EL_CLIENTDATA, editor);
  el_set(editor->line, EL_HIST, history, editor->history);
  el_set(editor->line, EL_PROMPT, prompt);
  el_set(editor->line, EL_EDITOR, "emacs");
  el_set(editor->line, EL_SIGNAL, 1);
  el_set(editor->line, EL_ADDFN, "complete", "Complete a name", complete);
  el_set(editor->line, EL_BIND, "^I", "complete", NULL);
  el_set(editor->line, EL_BIND, "^R", "em-inc-search-prev", NULL);
  el_set(editor->line, EL_BIND, "^W", "ed-delete-prev-word", NULL);
  el_set(editor->line, EL_BIND, "\\e[3~", "ed-delete-next-char", NULL);
  el_source(editor->line, NULL);
  return 1;
}

/* read(prompt, completer) gives a line, or nil at the end of the input or on an interrupt. */
static int read_line(lua_State *L) {
  Editor *editor = check_editor(L);
  check_text(L, PROMPT);
  lua_settop(L, COMPLETER);
  int length = 0;
  editor->L = L;
  const char *text = el_gets(editor->line, &length);
  editor->L = NULL;
  if (!text || length <= 0) return 0;
  lua_pushlstring(L, text, strlen(text) - (text[strlen(text) - 1] == '\n'));
  return 1;
}

static int change_history(lua_State *L, int operation) {
  HistEvent event;
  History *lines = check_editor(L)->history;
  history(lines, &event, operation, check_text(L, 2));
  return 0;
}

static int remember(lua_State *L) { return change_history(L, H_ENTER); }

static int load_history(lua_State *L) { return change_history(L, H_LOAD); }

static int save_history(lua_State *L) { return change_history(L, H_SAVE); }

void bind_editor(lua_State *L) {
  static const luaL_Reg metamethods[] = {{"__gc", close_editor}, {NULL, NULL}};
  static const luaL_Reg methods[] = {{"read", read_line},
                                     {"remember", remember},
                                     {"load", load_history},
                                     {"save", save_history},
                                     {NULL, NULL}};
  define_type(L, EDITOR_TYPE, metamethods, methods);
  lua_pushcfunction(L, create);
  lua_setfield(L, -2, "editor");
}
#endif
