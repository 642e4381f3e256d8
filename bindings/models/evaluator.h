/* golua.Family: models of one design, as the arena takes them. The userdata is a struct that begins
 * with a Family, and its user values keep alive whatever that points to.
 *
 * golua.Evaluator: one member, compiled and with its scratch memory, for asking about single
 * positions and for serving a search. The arena compiles models of its own. */
#pragma once

#include "bindings/base/check.h"
#include "models/model.h"

#define FAMILY_TYPE "golua.Family"

static inline const Family *check_family(lua_State *L, int arg) {
  return luaL_checkudata(L, arg, FAMILY_TYPE);
}

/* Compiles a member of a family. The evaluator keeps the value at `owner` alive, which must hold
 * the family's design. */
void push_evaluator(lua_State *L, const Family *family, int member, int owner);

/* The model of the evaluator at `arg`. */
const Model *check_evaluated_model(lua_State *L, int arg);

/* The evaluator at `arg`, which must fit the game, or NULL if that is nil. */
Evaluator *opt_evaluator(lua_State *L, int arg, const Game *game);
