/* golua.Population: making, reading, writing and encoding one. The userdata is its whole memory. */
#include <math.h>

#include "evolve/diversity.h"
#include "evolve/ranking.h"
#include "net/encoding.h"
#include "types.h"

Population *check_population(lua_State *L, int arg) {
  return luaL_checkudata(L, arg, POPULATION_TYPE);
}

int check_neuron(lua_State *L, int arg, const Population *population) {
  return check_int(L, arg, 1, population->shape.neurons) - 1;
}

int check_blueprint(lua_State *L, int arg, const Population *population) {
  return check_int(L, arg, 1, population->shape.blueprints) - 1;
}

static Population *push_population(lua_State *L, const PopulationShape *shape) {
  Population *population = population_init(lua_newuserdatauv(L, population_bytes(shape), 0), shape);
  luaL_setmetatable(L, POPULATION_TYPE);
  return population;
}

static const struct {
  const char *name;
  size_t offset;
} SHAPE_FIELDS[] = {
    {"inputs", offsetof(PopulationShape, inputs)},
    {"outputs", offsetof(PopulationShape, outputs)},
    {"neurons", offsetof(PopulationShape, neurons)},
    {"links", offsetof(PopulationShape, links)},
    {"blueprints", offsetof(PopulationShape, blueprints)},
    {"min_size", offsetof(PopulationShape, min_size)},
    {"max_size", offsetof(PopulationShape, max_size)},
};

enum { SHAPE_FIELD_COUNT = sizeof SHAPE_FIELDS / sizeof *SHAPE_FIELDS };

static int *shape_field(PopulationShape *shape, int i) {
  return (int *)((char *)shape + SHAPE_FIELDS[i].offset);
}

static int create(lua_State *L) {
  luaL_checktype(L, 1, LUA_TTABLE);
  PopulationShape shape = {0};
  for (int i = 0; i < SHAPE_FIELD_COUNT; i++)
    *shape_field(&shape, i) = field_int(L, 1, SHAPE_FIELDS[i].name, 0, INT_MAX);
  Error error;
  luaL_argcheck(L, population_check_shape(&shape, &error), 1, error.message);
  push_population(L, &shape);
  return 1;
}

static int read_shape(lua_State *L) {
  PopulationShape shape = check_population(L, 1)->shape;
  lua_createtable(L, 0, SHAPE_FIELD_COUNT);
  for (int i = 0; i < SHAPE_FIELD_COUNT; i++) {
    lua_pushinteger(L, *shape_field(&shape, i));
    lua_setfield(L, -2, SHAPE_FIELDS[i].name);
  }
  return 1;
}

static int copy(lua_State *L) {
  const Population *population = check_population(L, 1);
  population_clone(push_population(L, &population->shape), population);
  return 1;
}

static int neuron(lua_State *L) {
  const Population *population = check_population(L, 1);
  int index = check_neuron(L, 2, population), links = population->shape.links;
  lua_createtable(L, links, 0);
  lua_createtable(L, links, 0);
  for (int k = 0; k < links; k++) {
    lua_pushinteger(L, neuron_labels(population, index)[k]);
    lua_rawseti(L, -3, k + 1);
    lua_pushnumber(L, neuron_weights(population, index)[k]);
    lua_rawseti(L, -2, k + 1);
  }
  return 2;
}

static int set_neuron(lua_State *L) {
  Population *population = check_population(L, 1);
  const PopulationShape *shape = &population->shape;
  int index = check_neuron(L, 2, population);
  check_list(L, 3, shape->links, shape->links);
  check_list(L, 4, shape->links, shape->links);
  /* The first round only checks, so that a bad item changes nothing. */
  for (int round = 0; round < 2; round++) {
    for (int k = 0; k < shape->links; k++) {
      int label = item_int(L, 3, k + 1, 0, shape->inputs + shape->outputs - 1);
      double weight = item_number(L, 4, k + 1);
      if (round == 0) continue;
      neuron_labels(population, index)[k] = (uint16_t)label;
      neuron_weights(population, index)[k] = population_weight(weight);
    }
  }
  return 0;
}

static int blueprint(lua_State *L) {
  const Population *population = check_population(L, 1);
  int index = check_blueprint(L, 2, population);
  lua_createtable(L, population->sizes[index], 0);
  for (int i = 0; i < population->sizes[index]; i++) {
    lua_pushinteger(L, blueprint_references(population, index)[i] + 1);
    lua_rawseti(L, -2, i + 1);
  }
  return 1;
}

static int set_blueprint(lua_State *L) {
  Population *population = check_population(L, 1);
  const PopulationShape *shape = &population->shape;
  int index = check_blueprint(L, 2, population);
  int size = check_list(L, 3, shape->min_size, shape->max_size);
  int32_t references[NET_MAX_HIDDEN];
  for (int i = 0; i < size; i++) references[i] = item_int(L, 3, i + 1, 1, shape->neurons) - 1;
  for (int i = 0; i < size; i++) blueprint_references(population, index)[i] = references[i];
  population->sizes[index] = size;
  population->fitness[index] = NAN;
  return 0;
}

/* A list with false for each NaN. */
static int push_fitness(lua_State *L, const double *fitness, int count) {
  lua_createtable(L, count, 0);
  for (int i = 0; i < count; i++) {
    if (isnan(fitness[i]))
      lua_pushboolean(L, false);
    else
      lua_pushnumber(L, fitness[i]);
    lua_rawseti(L, -2, i + 1);
  }
  return 1;
}

static int fitness(lua_State *L) {
  const Population *population = check_population(L, 1);
  return push_fitness(L, population->fitness, population->shape.blueprints);
}

static int neuron_fitness(lua_State *L) {
  const Population *population = check_population(L, 1);
  double *values = push_scratch(L, (size_t)population->shape.neurons, sizeof *values);
  if (!evolve_neuron_fitness(population, values)) return luaL_error(L, ERROR_NO_MEMORY);
  return push_fitness(L, values, population->shape.neurons);
}

static int set_fitness(lua_State *L) {
  Population *population = check_population(L, 1);
  int count = population->shape.blueprints;
  bool clear = lua_isnoneornil(L, 2);
  if (!clear) check_list(L, 2, count, count);
  double *values = push_scratch(L, (size_t)count, sizeof *values);
  for (int b = 0; b < count; b++) values[b] = clear ? NAN : item_number(L, 2, b + 1);
  for (int b = 0; b < count; b++) population->fitness[b] = values[b];
  return 0;
}

static int diversity(lua_State *L) {
  static const char *const kinds[] = {"signed", "unsigned", NULL};
  const Population *population = check_population(L, 1);
  int all = population->shape.neurons, most = opt_int(L, 3, 1, INT_MAX, all);
  lua_pushnumber(L, evolve_diversity(population, luaL_checkoption(L, 2, "signed", kinds) == 1,
                                     most < all ? most : all));
  return 1;
}

static int extract(lua_State *L) {
  const Population *population = check_population(L, 1);
  int index = check_blueprint(L, 2, population);
  PopulationShape shape = population_shape_of_one(population, index);
  population_extract(push_population(L, &shape), population, index);
  return 1;
}

static int encode(lua_State *L) {
  const Population *population = check_population(L, 1);
  size_t length = population_encoded_bytes(&population->shape);
  luaL_Buffer bytes;
  population_encode(population, (uint8_t *)luaL_buffinitsize(L, &bytes, length));
  luaL_pushresultsize(&bytes, length);
  return 1;
}

static int decode(lua_State *L) {
  size_t length = 0;
  const uint8_t *bytes = (const uint8_t *)luaL_checklstring(L, 1, &length);
  PopulationShape shape;
  Error error;
  if (!population_decode_shape(&shape, bytes, length, &error) ||
      !population_decode(push_population(L, &shape), bytes, &error))
    return luaL_error(L, "%s", error.message);
  return 1;
}

static int describe(lua_State *L) {
  const PopulationShape *shape = &check_population(L, 1)->shape;
  lua_pushfstring(L, "population of %d blueprints over %d neurons", shape->blueprints,
                  shape->neurons);
  return 1;
}

void bind_population(lua_State *L) {
  static const luaL_Reg metamethods[] = {{"__tostring", describe}, {NULL, NULL}};
  static const luaL_Reg methods[] = {
      {"shape", read_shape},
      {"copy", copy},
      {"neuron", neuron},
      {"set_neuron", set_neuron},
      {"blueprint", blueprint},
      {"set_blueprint", set_blueprint},
      {"fitness", fitness},
      {"neuron_fitness", neuron_fitness},
      {"set_fitness", set_fitness},
      {"diversity", diversity},
      {NULL, NULL},
  };
  static const luaL_Reg functions[] = {
      {"population", create},
      {"extract_blueprint", extract},
      {"encode_population", encode},
      {"decode_population", decode},
      {NULL, NULL},
  };
  define_type(L, POPULATION_TYPE, metamethods, methods);
  luaL_setfuncs(L, functions, 0);
}
