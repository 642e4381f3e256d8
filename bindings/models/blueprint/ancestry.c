/* The origins of a population's neurons and blueprints, and counts of them. */
#include "models/blueprint/ancestry.h"

#include <string.h>

#include "bindings/base/parts.h"
#include "bindings/models/blueprint/population.h"

static void push_origin(lua_State *L, const Origin *origin) {
  lua_createtable(L, 0, 5);
  set_number(L, "id", (double)origin->id);
  set_number(L, "generation", (double)origin->generation);
  set_text(L, "operator", operator_names[origin->made_by]);
  lua_createtable(L, 2, 0);
  for (int i = 0; i < 2 && origin->parents[i]; i++) {
    lua_pushinteger(L, origin->parents[i]);
    lua_rawseti(L, -2, i + 1);
  }
  lua_setfield(L, -2, "parents");
}

static int origin(lua_State *L) {
  const Population *population = check_population(L, 1);
  int neuron = check_neuron(L, 2, population);
  push_origin(L, &population->origins[neuron]);
  set_number(L, "immigrant", ancestry_immigrant_share(population, neuron));
  return 1;
}

static int origin_of_blueprint(lua_State *L) {
  const Population *population = check_population(L, 1);
  push_origin(L, blueprint_origin(population, check_blueprint(L, 2, population)));
  return 1;
}

/* begin_ancestry(population, first_id, generation, operator) */
static int begin(lua_State *L) {
  Population *population = check_population(L, 1);
  int first_id = check_int(L, 2, 1, 2), generation = check_int(L, 3, 0, INT_MAX);
  ancestry_begin(population, first_id, generation, luaL_checkoption(L, 4, NULL, operator_names));
  return 0;
}

/* set_generation(population, generation) */
static int set_generation(lua_State *L) {
  ancestry_set_generation(check_population(L, 1), check_int(L, 2, 0, INT_MAX));
  return 0;
}

/* Neurons are counted at the ages 1, 2, 4 and so on. */
enum { AGES = 12 };

typedef struct {
  int living, champion, of_age[AGES];
} Count;

static void push_count(lua_State *L, const Count *count) {
  lua_createtable(L, 0, 3);
  set_number(L, "living", count->living);
  set_number(L, "champion", count->champion);
  push_integers(L, count->of_age, AGES, 0);
  lua_setfield(L, -2, "of_age");
}

/* census(population) counts each operator's neurons. It also gives the mean age of those in the
 * first blueprint, and the share of their links that are from immigrants. */
static int census(lua_State *L) {
  const Population *population = check_population(L, 1);
  int64_t now = population->lineage->generation;
  Count counts[OPERATOR_COUNT];
  memset(counts, 0, sizeof counts);
  for (int n = 0; n < population->shape.neurons; n++) {
    const Origin *origin = &population->origins[n];
    int64_t age = now - origin->generation;
    counts[origin->made_by].living++;
    if (age > 0 && age < 1 << AGES && (age & (age - 1)) == 0)
      counts[origin->made_by].of_age[__builtin_ctzll((uint64_t)age)]++;
  }
  double ages = 0, immigrant = 0, size = population->sizes[0];
  for (int i = 0; i < population->sizes[0]; i++) {
    int neuron = blueprint_references(population, 0)[i];
    counts[population->origins[neuron].made_by].champion++;
    ages += (double)(now - population->origins[neuron].generation);
    immigrant += ancestry_immigrant_share(population, neuron);
  }
  lua_newtable(L);
  for (int made_by = 0; made_by < OPERATOR_COUNT; made_by++) {
    if (counts[made_by].living == 0) continue;
    push_count(L, &counts[made_by]);
    lua_setfield(L, -2, operator_names[made_by]);
  }
  lua_pushnumber(L, ages / size);
  lua_pushnumber(L, immigrant / size);
  return 3;
}

void bind_ancestry(lua_State *L) {
  static const luaL_Reg methods[] = {
      {"origin", origin}, {"blueprint_origin", origin_of_blueprint}, {NULL, NULL}};
  add_methods(L, POPULATION_TYPE, methods);
  set_function(L, "begin_ancestry", begin);
  set_function(L, "set_generation", set_generation);
  set_function(L, "census", census);
}
