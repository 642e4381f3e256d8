/* CMA-ES. A strategy is a plain table of numbers and genomes, so that a checkpoint can hold it.
 * scripts/types/genome.lua gives the signatures. */
#include "evolve/cma.h"

#include <math.h>

#include "base/order.h"
#include "bindings/base/parts.h"
#include "bindings/base/rng.h"
#include "bindings/evolve/bounds.h"
#include "bindings/evolve/genome.h"

#define SAMPLE_TYPE "golua.CmaSample"

enum { STRATEGY = 1, MAX_MEMBERS = 10000000 };

typedef struct {
  int genes;
  bool used;
  CmaSample sample;
  double numbers[]; /* that the sample points into */
} LuaSample;

/* A genome in the strategy, of this length unless that is 0. It is left on the stack. */
static Genome *push_part(lua_State *L, const char *name, size_t length) {
  push_field(L, STRATEGY, name);
  Genome *genome = luaL_testudata(L, -1, GENOME_TYPE);
  if (!genome || genome->bits || (length > 0 && (size_t)genome->count != length))
    luaL_error(L, "the strategy's %s is damaged", name);
  return genome;
}

static Cma read_strategy(lua_State *L) {
  luaL_checktype(L, STRATEGY, LUA_TTABLE);
  Genome *mean = push_part(L, "mean", 0);
  Cma cma = {.mean = mean->genes,
             .covariance = {.size = mean->count, .diagonal = field_flag(L, STRATEGY, "diagonal")}};
  size_t entries = covariance_length(mean->count, cma.covariance.diagonal);
  cma.covariance.entries = push_part(L, "covariance", entries)->genes;
  cma.covariance.factor = push_part(L, "factor", entries)->genes;
  cma.sigma_path = push_part(L, "sigma_path", (size_t)mean->count)->genes;
  cma.covariance_path = push_part(L, "covariance_path", (size_t)mean->count)->genes;
  cma.sigma = field_number(L, STRATEGY, "sigma", 0, GENOME_LIMIT);
  cma.updates = field_int(L, STRATEGY, "updates", 0, INT_MAX - 1);
  return cma;
}

/* Gives the table on top of the stack a genome of zeros. */
static double *add_part(lua_State *L, const char *name, size_t length) {
  double *genes = push_genome(L, (int)length, false)->genes;
  lua_setfield(L, -2, name);
  return genes;
}

static void set_progress(lua_State *L, int strategy, double sigma, int updates) {
  lua_pushnumber(L, sigma);
  lua_setfield(L, strategy, "sigma");
  lua_pushinteger(L, updates);
  lua_setfield(L, strategy, "updates");
}

static int start(lua_State *L) {
  const Genome *mean = check_reals(L, 1);
  double sigma = check_number(L, 2, 0, GENOME_LIMIT);
  Covariance matrix = {.size = mean->count, .diagonal = lua_toboolean(L, 3)};
  size_t entries = covariance_length(matrix.size, matrix.diagonal);
  luaL_argcheck(L, entries <= GENOME_MAX_GENES, 1, "too many genes for a full matrix");
  lua_createtable(L, 0, 8);
  push_genome_copy(L, mean);
  lua_setfield(L, -2, "mean");
  set_flag(L, "diagonal", matrix.diagonal);
  matrix.entries = add_part(L, "covariance", entries);
  matrix.factor = add_part(L, "factor", entries);
  covariance_set_identity(&matrix);
  add_part(L, "sigma_path", (size_t)mean->count);
  add_part(L, "covariance_path", (size_t)mean->count);
  set_progress(L, lua_gettop(L), sigma, 0);
  return 1;
}

static CmaSample *push_sample(lua_State *L, int members, int genes) {
  size_t vectors = (size_t)members * (size_t)genes, steps = vectors + (size_t)genes;
  size_t numbers = vectors + steps + (size_t)members + 1;
  LuaSample *self = lua_newuserdatauv(L, sizeof *self + numbers * sizeof(double), 0);
  self->genes = genes;
  self->used = false;
  self->sample = (CmaSample){.members = members,
                             .normals = self->numbers,
                             .steps = self->numbers + vectors,
                             .weights = self->numbers + vectors + steps};
  luaL_setmetatable(L, SAMPLE_TYPE);
  return &self->sample;
}

static int draw(lua_State *L) {
  int members = check_int(L, 2, 2, MAX_MEMBERS);
  Rng rng = rng_seeded(rng_next(check_rng(L, 3)));
  Cma cma = read_strategy(L);
  CmaSample *sample = push_sample(L, members, cma.covariance.size);
  lua_createtable(L, members, 0);
  for (int member = 0; member < members; member++) {
    cma_draw(&cma, sample, member, rng, push_genome(L, cma.covariance.size, false)->genes);
    lua_rawseti(L, -2, member + 1);
  }
  return 2;
}

static int update(lua_State *L) {
  LuaSample *self = luaL_checkudata(L, 2, SAMPLE_TYPE);
  bool active = lua_toboolean(L, 4);
  int members = self->sample.members;
  double *fitness = push_scratch(L, (size_t)members, sizeof *fitness);
  read_numbers(L, 3, members, fitness);
  int *order = push_scratch(L, (size_t)members, 2 * sizeof *order);
  order_descending(fitness, members, order, order + members);
  Cma cma = read_strategy(L);
  luaL_argcheck(L, self->genes == cma.covariance.size && !self->used, 2,
                "must be this strategy's latest sample");
  self->used = true;
  cma_update(&cma, &self->sample, order, active);
  set_progress(L, STRATEGY, cma.sigma, cma.updates);
  return 0;
}

/* cma_narrow(strategy, bounds) */
static int narrow(lua_State *L) {
  lua_settop(L, 2);
  Cma cma = read_strategy(L);
  Bounds bounds = check_bounds(L, 2, cma.covariance.size);
  cma_narrow(&cma, &bounds, push_scratch(L, (size_t)cma.covariance.size, sizeof(double)));
  set_progress(L, STRATEGY, cma.sigma, cma.updates);
  return 0;
}

/* A gene has converged once its steps are within a few hundred roundings of nothing. */
static int measure(lua_State *L) {
  Cma cma = read_strategy(L);
  double *deviations = push_scratch(L, (size_t)cma.covariance.size, sizeof *deviations);
  covariance_deviations(&cma.covariance, deviations);
  double least = INFINITY, most = 0, largest_gene = 0;
  bool converged = true;
  for (int i = 0; i < cma.covariance.size; i++) {
    double deviation = cma.sigma * deviations[i], gene = fabs(cma.mean[i]);
    if (deviation < least) least = deviation;
    if (deviation > most) most = deviation;
    if (gene > largest_gene) largest_gene = gene;
    if (deviation > 0x1p-44 * gene && deviation > 0x1p10 * CMA_LEAST_SIGMA) converged = false;
  }
  lua_createtable(L, 0, 4);
  set_number(L, "least", least);
  set_number(L, "most", most);
  set_flag(L, "converged", converged);
  set_flag(L, "diverged", largest_gene > GENOME_LIMIT / 10);
  return 1;
}

void bind_cma(lua_State *L) {
  static const luaL_Reg functions[] = {
      {"cma_start", start},   {"cma_draw", draw},       {"cma_update", update},
      {"cma_narrow", narrow}, {"cma_measure", measure}, {NULL, NULL},
  };
  define_type(L, SAMPLE_TYPE, NULL, NULL);
  luaL_setfuncs(L, functions, 0);
}
