/* A search's steps, replaced by Lua functions. Each runs in a protected call, and gets a position
 * of its own, so nothing that it does can upset the search. */
#pragma once

#include "bindings/base/check.h"
#include "search/search.h"

typedef struct {
  lua_State *L;
  int functions, position, rng; /* places on its stack */
  lua_Integer instruction_limit;
} LuaHooks;

/* A hook for each function in the table at `functions`, which may also set `instruction_limit`. It
 * may push a value, which must stay until the search of `game` is over. */
SearchHooks hooks_read(LuaHooks *hooks, lua_State *L, int functions, int rng, const Game *game);

/* A model whose value is the hook `evaluate`, and whose scores are the hook `prior`. */
typedef struct {
  Model model;
  ModelType type;
  LuaHooks hooks;
  Evaluator evaluator;
} LuaModel;

/* Makes that model from a table such as hooks_read takes, and may push a value as that does. Only
 * the calling thread may use its evaluator. */
const Evaluator *hooks_as_model(LuaModel *model, lua_State *L, int functions, int rng,
                                const Game *game);
