#include "bindings/models/list.h"

#include <stdlib.h>
#include <string.h>

#include "base/words.h"
#include "bindings/base/options.h"
#include "bindings/base/parts.h"
#include "bindings/games/position.h"
#include "models/list.h"

Simd check_simd(lua_State *L) {
  const char *wanted = getenv("GOLUA_KERNEL");
  if (!wanted || !*wanted) return simd_fastest();
  for (Simd simd = SIMD_SCALAR; simd < SIMD_COUNT; simd++)
    if (simd_supported(simd) && words_equal(simd_name(simd), wanted)) return simd;

  lua_pushfstring(L, "GOLUA_KERNEL is '%s', but this processor's kernels are:", wanted);
  for (int simd = SIMD_COUNT - 1; simd >= SIMD_SCALAR; simd--) {
    if (!simd_supported(simd)) continue;
    lua_pushfstring(L, " %s", simd_name(simd));
    lua_concat(L, 2);
  }
  raise_kind(L, ERROR_FAILURE);
  return SIMD_SCALAR; /* not reached */
}

static int kernel_name(lua_State *L) {
  lua_pushstring(L, simd_name(check_simd(L)));
  return 1;
}

const ModelType *check_model_type(lua_State *L, int arg) {
  const ModelType *type = model_type_named(check_text(L, arg));
  luaL_argcheck(L, type, arg, "there is no such model");
  return type;
}

/* Reads only the part of the shape that users choose. */
static Design *push_chosen_shape(lua_State *L, const ModelType *type, int shape) {
  Design *design = memset(push_scratch(L, 1, type->design_bytes), 0, type->design_bytes);
  *design = (Design){type, check_simd(L)};
  read_options(L, shape, type->shape, design, false);
  return design;
}

Design *push_design(lua_State *L, const ModelType *type, int shape, int options) {
  Design *design = push_chosen_shape(L, type, shape);
  read_options(L, shape, type->from_game, design, false);
  if (options) read_options(L, options, type->options, design, false);
  Error error;
  if (type->complete && !type->complete(design, &error)) raise_error(L, &error);
  return design;
}

Design *push_trainable_design(lua_State *L, int arg) {
  const ModelType *type = check_model_type(L, arg);
  luaL_argcheck(L, type->tensors, arg, "that model has no gradient");
  return push_design(L, type, arg + 1, 0);
}

/* adapt(model, shape, pos) gives the part of the shape that comes from the game. */
static int adapt(lua_State *L) {
  const ModelType *type = check_model_type(L, 1);
  const Game *game = check_position(L, 3);
  Design *design = push_chosen_shape(L, type, 2);
  Error error;
  if ((type->adapt && !type->adapt(design, game, &error)) || !type->fits(design, game, &error)) {
    error.kind = ERROR_MISUSE;
    return raise_error(L, &error);
  }
  lua_newtable(L);
  write_options(L, type->from_game, design);
  return 1;
}

static void push_description(lua_State *L, const ModelType *type) {
  lua_newtable(L);
  set_text(L, "name", type->name);
  set_text(L, "about", type->about);
  set_flag(L, "has_value", type->heads & MODEL_VALUE);
  set_flag(L, "has_ownership", type->heads & MODEL_OWNERSHIP);
  set_flag(L, "has_scores", type->heads & MODEL_SCORES);
  set_flag(L, "has_logits", type->heads & MODEL_LOGITS);
  set_flag(L, "has_genes", type->parameter_count != NULL);
  set_flag(L, "has_gradient", type->tensors != NULL);
  if (type->go_features) set_number(L, "go_features", type->go_features);
  set_options(L, "shape", type->shape);
  set_options(L, "from_game", type->from_game);
  set_options(L, "options", type->options);
}

void bind_model_list(lua_State *L) {
  set_function(L, "kernel", kernel_name);
  set_function(L, "adapt", adapt);
  lua_newtable(L);
  for (int i = 0; model_types[i]; i++) {
    push_description(L, model_types[i]);
    lua_setfield(L, -2, model_types[i]->name);
  }
  lua_setfield(L, -2, "models");
}
