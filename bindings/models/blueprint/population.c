/* Making, reading, writing, breeding and encoding a population. */
#include "bindings/models/blueprint/population.h"

#include <math.h>

#include "bindings/base/control.h"
#include "bindings/base/options.h"
#include "bindings/base/parts.h"
#include "bindings/base/rng.h"
#include "bindings/models/evaluator.h"
#include "bindings/models/list.h"
#include "models/blueprint/ancestry.h"
#include "models/blueprint/diversity.h"
#include "models/blueprint/encoding.h"
#include "models/blueprint/local/model.h"
#include "models/blueprint/model.h"
#include "models/blueprint/network.h"
#include "models/blueprint/operators.h"
#include "models/blueprint/ranking.h"

/* Its user values, any of which may be nil: a list of neurons' numbers that `rank` keeps up to
 * date, what names the file of its inputs, and the details that its agents inherit. */
enum { FOLLOWED = 1, INPUTS_FILE, DETAILS };

Population *check_population(lua_State *L, int arg) {
  return luaL_checkudata(L, arg, POPULATION_TYPE);
}

int check_neuron(lua_State *L, int arg, const Population *population) {
  return check_int(L, arg, 1, population->shape.neurons) - 1;
}

int check_blueprint(lua_State *L, int arg, const Population *population) {
  return check_int(L, arg, 1, population->shape.blueprints) - 1;
}

int check_islands(lua_State *L, int arg, const Population *population) {
  const PopulationShape *shape = &population->shape;
  return check_int(L, arg, 1,
                   shape->neurons < shape->blueprints ? shape->neurons : shape->blueprints);
}

static Population *push_population(lua_State *L, const PopulationShape *shape) {
  Population *population =
      population_init(lua_newuserdatauv(L, population_bytes(shape), DETAILS), shape);
  luaL_setmetatable(L, POPULATION_TYPE);
  return population;
}

Population *push_relative(lua_State *L, int arg, const PopulationShape *shape) {
  Population *population = push_population(L, shape);
  for (int value = INPUTS_FILE; value <= DETAILS; value++) {
    lua_getiuservalue(L, arg, value);
    lua_setiuservalue(L, -2, value);
  }
  return population;
}

/* The table at `arg` has the rest of the shape, and may have a `file`. */
static Population *push_of_kind(lua_State *L, int arg, PopulationShape shape) {
  read_options(L, arg, population_kind_fields, &shape, false);
  Error error;
  if (!local_check_shape(&shape, &error)) raise_error(L, &error);
  Population *population = push_population(L, &shape);
  ancestry_begin(population, 1, 0, OPERATOR_UNKNOWN);
  push_field(L, arg, "file");
  lua_setiuservalue(L, -2, INPUTS_FILE);
  return population;
}

static int create(lua_State *L) {
  PopulationShape shape = {0};
  read_options(L, 1, population_shape_fields, &shape, false);
  Error error;
  if (!population_check_shape(&shape, &error)) return raise_error(L, &error);
  push_of_kind(L, 1, shape);
  return 1;
}

/* Gives a user value, and first sets it if there is a second argument. */
static int user_value(lua_State *L, int value) {
  check_population(L, 1);
  lua_settop(L, 2);
  if (!lua_isnil(L, 2)) lua_setiuservalue(L, 1, value);
  lua_getiuservalue(L, 1, value);
  return 1;
}

static int inputs_file(lua_State *L) { return user_value(L, INPUTS_FILE); }

static int details(lua_State *L) { return user_value(L, DETAILS); }

static int read_shape(lua_State *L) {
  const Population *population = check_population(L, 1);
  lua_createtable(L, 0, 8);
  write_options(L, population_shape_fields, &population->shape);
  write_options(L, population_kind_fields, &population->shape);
  return 1;
}

/* blueprint_family(population, spare_eyes) stands for the blueprints as they are when they play. */
static int family(lua_State *L) {
  const Population *population = check_population(L, 1);
  bool spare_eyes = lua_toboolean(L, 2);
  Simd simd = check_simd(L);
  blueprint_family_init(lua_newuserdatauv(L, sizeof(BlueprintFamily), 1), population, spare_eyes,
                        simd);
  lua_pushvalue(L, 1);
  lua_setiuservalue(L, -2, 1);
  luaL_setmetatable(L, FAMILY_TYPE);
  return 1;
}

static int copy(lua_State *L) {
  const Population *population = check_population(L, 1);
  population_clone(push_relative(L, 1, &population->shape), population);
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
  bool same_labels = true;
  /* The first round only checks, so that a bad item changes nothing. */
  for (int round = 0; round < 2; round++) {
    for (int k = 0; k < shape->links; k++) {
      int label = item_int(L, 3, k + 1, 0, shape->inputs + shape->outputs - 1);
      double weight = item_number(L, 4, k + 1);
      if (round == 0) continue;
      same_labels &= neuron_labels(population, index)[k] == label;
      neuron_labels(population, index)[k] = (uint16_t)label;
      neuron_weights(population, index)[k] = population_weight(weight);
    }
  }
  if (same_labels) return 0;
  population->origins[index] = ancestry_birth(population, OPERATOR_SET, 0, 0);
  ancestry_mark_links(population, index, false);
  return 0;
}

static int blueprint(lua_State *L) {
  const Population *population = check_population(L, 1);
  int index = check_blueprint(L, 2, population);
  push_integers(L, blueprint_references(population, index), population->sizes[index], 1);
  return 1;
}

/* The sum of the blueprints' sizes. */
static int total_size(lua_State *L) {
  const Population *population = check_population(L, 1);
  lua_Integer total = 0;
  for (int b = 0; b < population->shape.blueprints; b++) total += population->sizes[b];
  lua_pushinteger(L, total);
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
  *blueprint_origin(population, index) = ancestry_birth(population, OPERATOR_SET, 0, 0);
  return 0;
}

static int fitness(lua_State *L) {
  const Population *population = check_population(L, 1);
  push_numbers(L, population->fitness, population->shape.blueprints);
  return 1;
}

static int neuron_fitness(lua_State *L) {
  const Population *population = check_population(L, 1);
  double *values = push_scratch(L, (size_t)population->shape.neurons, sizeof *values);
  if (!population_neuron_fitness(population, values)) return raise_no_memory(L);
  push_numbers(L, values, population->shape.neurons);
  return 1;
}

static int set_fitness(lua_State *L) {
  Population *population = check_population(L, 1);
  int count = population->shape.blueprints;
  bool clear = lua_isnoneornil(L, 2);
  if (!clear) check_list(L, 2, count, count);
  double *values = push_scratch(L, (size_t)count, sizeof *values);
  for (int b = 0; b < count; b++) values[b] = clear ? NAN : item_number(L, 2, b + 1);
  for (int b = 0; b < count; b++) population->fitness[b] = values[b];
  if (!clear) ancestry_set_generation(population, population->lineage->generation + 1);
  return 0;
}

static int diversity(lua_State *L) {
  static const char *const kinds[] = {"signed", "unsigned", NULL};
  const Population *population = check_population(L, 1);
  control_charge(L, (double)population_bytes(&population->shape) / 16);
  int all = population->shape.neurons, most = opt_int(L, 3, 1, INT_MAX, all);
  lua_pushnumber(L, population_diversity(population, luaL_checkoption(L, 2, "signed", kinds) == 1,
                                         most < all ? most : all));
  return 1;
}

static int rank_within(lua_State *L, int islands) {
  Population *population = check_population(L, 1);
  control_charge(L, (double)population_bytes(&population->shape) / 64);
  lua_settop(L, 1);
  int count = lua_getiuservalue(L, 1, FOLLOWED) == LUA_TTABLE ? check_list(L, 2, 0, INT_MAX) : 0;
  int *followed = push_scratch(L, (size_t)count, sizeof *followed);
  for (int i = 0; i < count; i++)
    followed[i] = item_int(L, 2, i + 1, 1, population->shape.neurons) - 1;
  if (!population_rank(population, islands, followed, count)) return raise_no_memory(L);
  for (int i = 0; i < count; i++) {
    lua_pushinteger(L, followed[i] + 1);
    lua_rawseti(L, 2, i + 1);
  }
  return 0;
}

static int rank(lua_State *L) { return rank_within(L, 1); }

/* rank_islands(population, islands) */
static int rank_islands(lua_State *L) {
  return rank_within(L, check_islands(L, 2, check_population(L, 1)));
}

/* follow_neurons(population, neurons) sets the list that `rank` follows, or with nil removes it. */
static int follow_neurons(lua_State *L) {
  check_population(L, 1);
  lua_settop(L, 2);
  lua_setiuservalue(L, 1, FOLLOWED);
  return 0;
}

static int renew_neuron(lua_State *L) {
  Population *population = check_population(L, 1);
  int neuron = check_neuron(L, 2, population);
  double spread = check_number(L, 3, 0, NETWORK_WEIGHT_LIMIT);
  population_renew_neuron(population, neuron, spread, check_rng(L, 4));
  return 0;
}

static int mutate_neuron(lua_State *L) {
  Population *population = check_population(L, 1);
  int neuron = check_neuron(L, 2, population);
  double rate = check_number(L, 3, 0, 1);
  population_mutate_neuron(population, neuron, rate, check_rng(L, 4));
  return 0;
}

static int perturb_neuron(lua_State *L) {
  Population *population = check_population(L, 1);
  int neuron = check_neuron(L, 2, population);
  double spread = check_number(L, 3, 0, NETWORK_WEIGHT_LIMIT);
  population_perturb_neuron(population, neuron, spread, check_rng(L, 4));
  return 0;
}

/* swap_neurons(population, neuron, other, its_neuron) */
static int swap_neurons(lua_State *L) {
  Population *own = check_population(L, 1), *other = check_population(L, 3);
  luaL_argcheck(L,
                own->shape.links == other->shape.links &&
                    own->shape.inputs == other->shape.inputs &&
                    own->shape.outputs == other->shape.outputs,
                3, "its neurons have another shape");
  population_swap_neurons(own, check_neuron(L, 2, own), other, check_neuron(L, 4, other));
  return 0;
}

static int cross_neurons(lua_State *L) {
  Population *population = check_population(L, 1);
  int relatives[4];
  for (int i = 0; i < 4; i++) relatives[i] = check_neuron(L, 2 + i, population);
  population_cross_neurons(population, relatives, relatives + 2, check_rng(L, 6));
  return 0;
}

static int renew_blueprint(lua_State *L) {
  Population *population = check_population(L, 1);
  int blueprint = check_blueprint(L, 2, population);
  population_renew_blueprint(population, blueprint, check_rng(L, 3));
  return 0;
}

static int mutate_blueprint(lua_State *L) {
  Population *population = check_population(L, 1);
  int blueprint = check_blueprint(L, 2, population);
  double rate = check_number(L, 3, 0, 1);
  population_mutate_blueprint(population, blueprint, rate, check_rng(L, 4));
  return 0;
}

static int cross_blueprints(lua_State *L) {
  Population *population = check_population(L, 1);
  int relatives[4];
  for (int i = 0; i < 4; i++) relatives[i] = check_blueprint(L, 2 + i, population);
  lua_pushboolean(
      L, population_cross_blueprints(population, relatives, relatives + 2, check_rng(L, 6)));
  return 1;
}

static int reinforce(lua_State *L) {
  Population *population = check_population(L, 1);
  int count = check_list(L, 2, 0, INT_MAX), outputs = population->shape.outputs;
  double gains[NET_MAX_OUTPUTS];
  read_numbers(L, 3, outputs, gains);
  int *neurons = push_scratch(L, (size_t)count, sizeof *neurons);
  for (int i = 0; i < count; i++)
    neurons[i] = item_int(L, 2, i + 1, 1, population->shape.neurons) - 1;
  for (int i = 0; i < count; i++) population_reinforce_neuron(population, neurons[i], gains);
  return 0;
}

static int extract(lua_State *L) {
  const Population *population = check_population(L, 1);
  int index = check_blueprint(L, 2, population);
  PopulationShape shape = population_shape_of_one(population, index);
  population_extract(push_relative(L, 1, &shape), population, index);
  return 1;
}

/* encode_population(population) gives its bytes, and those of its ancestry. */
static int encode(lua_State *L) {
  const Population *population = check_population(L, 1);
  size_t length = population_encoded_bytes(&population->shape);
  luaL_Buffer bytes;
  population_encode(population, (uint8_t *)luaL_buffinitsize(L, &bytes, length));
  luaL_pushresultsize(&bytes, length);
  length = ancestry_encoded_bytes(&population->shape);
  ancestry_encode(population, (uint8_t *)luaL_buffinitsize(L, &bytes, length));
  luaL_pushresultsize(&bytes, length);
  return 2;
}

/* decode_population(bytes, kind, ancestry) */
static int decode(lua_State *L) {
  size_t length = 0, ancestry_length = 0;
  const uint8_t *bytes = (const uint8_t *)luaL_checklstring(L, 1, &length);
  const uint8_t *ancestry = (const uint8_t *)luaL_optlstring(L, 3, NULL, &ancestry_length);
  PopulationShape shape = {0};
  Error error;
  if (!population_decode_shape(&shape, bytes, length, &error)) return raise_error(L, &error);
  Population *population = push_of_kind(L, 2, shape);
  if (!population_decode(population, bytes, &error) ||
      (ancestry && !ancestry_decode(population, ancestry, ancestry_length, &error)))
    return raise_error(L, &error);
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
      {"rank", rank},
      {"renew_neuron", renew_neuron},
      {"mutate_neuron", mutate_neuron},
      {"perturb_neuron", perturb_neuron},
      {"cross_neurons", cross_neurons},
      {"renew_blueprint", renew_blueprint},
      {"mutate_blueprint", mutate_blueprint},
      {"cross_blueprints", cross_blueprints},
      {"reinforce", reinforce},
      {NULL, NULL},
  };
  static const luaL_Reg functions[] = {
      {"population", create},         {"blueprint_family", family},
      {"extract_blueprint", extract}, {"encode_population", encode},
      {"decode_population", decode},  {"follow_neurons", follow_neurons},
      {"total_size", total_size},     {"inputs_file", inputs_file},
      {"swap_neurons", swap_neurons}, {"population_details", details},
      {"rank_islands", rank_islands}, {NULL, NULL},
  };
  define_type(L, POPULATION_TYPE, metamethods, methods);
  luaL_setfuncs(L, functions, 0);
  set_options(L, "population_shape", population_shape_fields);
}
