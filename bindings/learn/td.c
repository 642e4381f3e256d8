/* arena:td(description) and arena:td_each(description). scripts/types/learn.lua describes them. */
#include "learn/td.h"

#include <math.h>

#include "bindings/arena/job.h"
#include "bindings/base/options.h"
#include "bindings/base/parts.h"
#include "bindings/evolve/genome.h"

enum { MAX_MEMBERS = 10000000 };

static Td read_settings(lua_State *L, const Job *job) {
  Td td = {push_job_design(L, job, MODEL_VALUE), job->starts, job->start_count, .rng = job->rng};
  read_options(L, DESCRIPTION, td_options, &td, false);
  return td;
}

static void check_weights(lua_State *L, const double *weights, int count) {
  for (int i = 0; i < count; i++)
    if (!(fabs(weights[i]) <= GENOME_LIMIT))
      luaL_error(L, "a weight has grown too large; use a lower rate, or smaller first weights");
}

/* Sets fields of the table on top of the stack to the sum of so many totals. */
static void set_totals(lua_State *L, const TdTotals *totals, int count) {
  TdTotals sum = {0};
  for (const TdTotals *own = totals; own < totals + count; own++) {
    sum.moves += own->moves;
    sum.squared_error += own->squared_error;
    for (Colour winner = BLACK; winner <= NOBODY; winner++)
      sum.winners[winner] += own->winners[winner];
  }
  set_number(L, "moves", (double)sum.moves);
  set_number(L, "black_wins", (double)sum.winners[BLACK]);
  set_number(L, "white_wins", (double)sum.winners[WHITE]);
  set_number(L, "draws", (double)sum.winners[NOBODY]);
  set_number(L, "value_loss", sum.squared_error / fmax(1, (double)sum.moves));
}

static int train_one(lua_State *L) {
  Job *job = begin_job(L);
  Td td = read_settings(L, job);
  int count = td.design->type->parameter_count(td.design);
  lua_newtable(L);
  push_field(L, DESCRIPTION, "weights");
  double *weights = copy_genes(L, count);
  lua_setfield(L, -2, "weights");
  double *mean = push_genome(L, count, false)->genes;
  lua_setfield(L, -2, "mean");

  TdTotals totals = {0};
  Error error;
  if (!td_train(&job->executor, &td, weights, mean, &totals, &error)) return raise_error(L, &error);
  check_weights(L, weights, count);
  check_weights(L, mean, count);
  set_totals(L, &totals, 1);
  return 1;
}

static int train_each(lua_State *L) {
  Job *job = begin_job(L);
  Td td = read_settings(L, job);
  int count = td.design->type->parameter_count(td.design);
  int members = push_list(L, "members", 1, MAX_MEMBERS), given = lua_gettop(L);
  double **weights = push_scratch(L, (size_t)members, sizeof *weights);
  TdTotals *totals = push_scratch(L, (size_t)members, sizeof *totals);
  lua_newtable(L);
  lua_createtable(L, members, 0);
  for (int i = 0; i < members; i++) {
    lua_rawgeti(L, given, i + 1);
    totals[i] = (TdTotals){0};
    weights[i] = copy_genes(L, count);
    lua_rawseti(L, -2, i + 1);
  }
  lua_setfield(L, -2, "members");

  Error error;
  if (!td_train_each(&job->executor, &td, weights, members, totals, &error))
    return raise_error(L, &error);
  for (int i = 0; i < members; i++) check_weights(L, weights[i], count);
  set_totals(L, totals, members);
  return 1;
}

void bind_td(lua_State *L) {
  static const luaL_Reg methods[] = {{"td", train_one}, {"td_each", train_each}, {NULL, NULL}};
  add_methods(L, ARENA_TYPE, methods);
  set_options(L, "td_options", td_options);
}
