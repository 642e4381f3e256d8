/* arena:td(description) and arena:td_each(description). scripts/types/learn.lua describes them. */
#include "learn/td.h"

#include <math.h>

#include "bindings/arena/crew.h"
#include "bindings/base/parts.h"
#include "bindings/base/rng.h"
#include "bindings/evolve/genome.h"
#include "bindings/models/list.h"

enum { MAX_GAMES = 1000000000, MAX_BATCH = 100000, MAX_MEMBERS = 10000000 };

static Td read_settings(lua_State *L) {
  push_field(L, DESCRIPTION, "model");
  push_field(L, DESCRIPTION, "shape");
  int shape = lua_gettop(L);
  const ModelType *type = check_model_type(L, shape - 1);
  if (!type->tensors || !(type->heads & MODEL_VALUE))
    luaL_error(L, "the model must have a value and a gradient");
  Td td = {.design = push_design(L, type, shape, 0)};
  td.starts = push_starts(L, &td.start_count);
  Error error;
  for (int i = 0; i < td.start_count; i++)
    if (!type->fits(td.design, td.starts[i], &error)) raise_error(L, &error);
  td.games = field_int(L, DESCRIPTION, "games", 1, MAX_GAMES);
  td.opening = field_int(L, DESCRIPTION, "opening", 0, 1000);
  td.epsilon = field_number(L, DESCRIPTION, "epsilon", 0, 1);
  td.lambda = field_number(L, DESCRIPTION, "lambda", 0, 1);
  td.rate = field_number(L, DESCRIPTION, "rate", 0, 1);
  push_field(L, DESCRIPTION, "rng");
  td.rng = *check_rng(L, lua_gettop(L));
  return td;
}

/* Replaces the genome on top of the stack with a copy, and returns the copy's genes. */
static double *copy_weights(lua_State *L, int count) {
  const Genome *genome = check_reals(L, lua_gettop(L));
  if (genome->count != count)
    luaL_error(L, "this model needs %d genes, not %d", count, genome->count);
  double *genes = push_genome_copy(L, genome)->genes;
  lua_remove(L, -2);
  return genes;
}

static void check_weights(lua_State *L, const double *weights, int count) {
  for (int i = 0; i < count; i++)
    if (!(fabs(weights[i]) <= GENOME_LIMIT))
      luaL_error(L, "a weight has grown too large; use a lower rate, or smaller first weights");
}

static void set_totals(lua_State *L, const TdTotals *totals) {
  const struct {
    const char *name;
    int64_t count;
  } counts[] = {{"moves", totals->moves},
                {"black_wins", totals->winners[BLACK]},
                {"white_wins", totals->winners[WHITE]},
                {"draws", totals->winners[NOBODY]}};
  for (size_t i = 0; i < sizeof counts / sizeof *counts; i++) {
    lua_pushinteger(L, counts[i].count);
    lua_setfield(L, -2, counts[i].name);
  }
  set_number(L, "value_loss", totals->squared_error / fmax(1, (double)totals->moves));
}

static int train_one(lua_State *L) {
  Crew crew;
  LuaArena *self = begin_job(L, &crew);
  Td td = read_settings(L);
  int count = td.design->type->parameter_count(td.design);
  int batch = field_int(L, DESCRIPTION, "batch", 1, MAX_BATCH);
  lua_newtable(L);
  push_field(L, DESCRIPTION, "weights");
  double *weights = copy_weights(L, count);
  lua_setfield(L, -2, "weights");
  double *mean = push_genome(L, count, false)->genes;
  lua_setfield(L, -2, "mean");

  TdTotals totals;
  Error error;
  self->busy = true;
  bool trained = td_train(&crew, &td, batch, weights, mean, &totals, &error);
  self->busy = false;
  if (!trained) return raise_error(L, &error);
  check_weights(L, weights, count);
  check_weights(L, mean, count);
  set_totals(L, &totals);
  return 1;
}

static int train_each(lua_State *L) {
  Crew crew;
  LuaArena *self = begin_job(L, &crew);
  Td td = read_settings(L);
  int count = td.design->type->parameter_count(td.design);
  int members = push_list(L, "members", 1, MAX_MEMBERS), given = lua_gettop(L);
  double **weights = push_scratch(L, (size_t)members, sizeof *weights);
  lua_newtable(L);
  lua_createtable(L, members, 0);
  for (int i = 0; i < members; i++) {
    lua_rawgeti(L, given, i + 1);
    weights[i] = copy_weights(L, count);
    lua_rawseti(L, -2, i + 1);
  }
  lua_setfield(L, -2, "members");

  TdTotals totals;
  Error error;
  self->busy = true;
  bool trained = td_train_each(&crew, &td, weights, members, &totals, &error);
  self->busy = false;
  if (!trained) return raise_error(L, &error);
  for (int i = 0; i < members; i++) check_weights(L, weights[i], count);
  set_totals(L, &totals);
  return 1;
}

void bind_td(lua_State *L) {
  static const luaL_Reg methods[] = {{"td", train_one}, {"td_each", train_each}, {NULL, NULL}};
  add_methods(L, ARENA_TYPE, methods);
}
