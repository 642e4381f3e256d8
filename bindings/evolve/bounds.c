/* Bounds on genes. Each function takes a table with the genomes `lower` and `upper`, and then a
 * genome. It gives a changed copy of that. */
#include "evolve/bounds.h"

#include "bindings/base/control.h"
#include "bindings/base/parts.h"
#include "bindings/evolve/bounds.h"
#include "bindings/evolve/genome.h"

static const double *push_bound(lua_State *L, int arg, const char *name, int genes) {
  push_field(L, arg, name);
  const Genome *bound = check_reals(L, lua_gettop(L));
  check_gene_count(L, bound, genes);
  return bound->genes;
}

Bounds check_bounds(lua_State *L, int arg, int genes) {
  luaL_checktype(L, arg, LUA_TTABLE);
  control_charge(L, genes);
  Bounds bounds = {.lower = push_bound(L, arg, "lower", genes)};
  bounds.upper = push_bound(L, arg, "upper", genes);
  return bounds;
}

static int map(lua_State *L, void (*change)(const Bounds *, Genome *)) {
  const Genome *genome = check_reals(L, 2);
  Bounds bounds = check_bounds(L, 1, genome->count);
  change(&bounds, push_genome_copy(L, genome));
  return 1;
}

static int reflect(lua_State *L) { return map(L, bounds_reflect); }

static int fold(lua_State *L) { return map(L, bounds_fold); }

static int unfold(lua_State *L) { return map(L, bounds_unfold); }

/* bound_step(bounds, genome, origin, size, mirrored) */
static int step(lua_State *L) {
  const Genome *genome = check_reals(L, 2), *origin = check_reals(L, 3);
  check_gene_count(L, origin, genome->count);
  double size = check_number(L, 4, 0, GENOME_LIMIT);
  bool mirrored = lua_toboolean(L, 5);
  Bounds bounds = check_bounds(L, 1, genome->count);
  bounds_step(&bounds, push_genome_copy(L, genome), origin, size, mirrored);
  return 1;
}

void bind_bounds(lua_State *L) {
  set_function(L, "reflect_genes", reflect);
  set_function(L, "fold_genes", fold);
  set_function(L, "unfold_genes", unfold);
  set_function(L, "bound_step", step);
}
