/* The types of model: their descriptions, reading a design of one, and which kernels to use. */
#pragma once

#include "bindings/base/check.h"
#include "models/model.h"

/* The instruction set that GOLUA_KERNEL names, or else the fastest. Raises if there is no such. */
Simd check_simd(lua_State *L);

/* The type that the string at `arg` names. */
const ModelType *check_model_type(lua_State *L, int arg);

/* Pushes a checked design, as scratch memory, from tables of its whole shape and of its options.
 * `options` may be 0, to leave those at 0. */
Design *push_design(lua_State *L, const ModelType *type, int shape, int options);

/* The same without options, from a type's name at `arg` and a shape above that. The type must have
 * a gradient. */
Design *push_trainable_design(lua_State *L, int arg);
