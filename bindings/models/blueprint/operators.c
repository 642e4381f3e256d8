/* golua.Population: the genetic operators. */
#include "models/blueprint/operators.h"
#include "bindings/base/control.h"
#include "bindings/base/parts.h"
#include "bindings/base/rng.h"
#include "bindings/models/blueprint/population.h"
#include "models/blueprint/network.h"
#include "models/blueprint/ranking.h"

/* A population's user value is nil, or a list of neurons' numbers that `rank` keeps up to date. */
static int rank(lua_State *L) {
  Population *population = check_population(L, 1);
  control_charge(L, (double)population_bytes(&population->shape) / 64);
  lua_settop(L, 1);
  int count = lua_getiuservalue(L, 1, 1) == LUA_TTABLE ? check_list(L, 2, 0, INT_MAX) : 0;
  int *followed = push_scratch(L, (size_t)count, sizeof *followed);
  for (int i = 0; i < count; i++)
    followed[i] = item_int(L, 2, i + 1, 1, population->shape.neurons) - 1;
  if (!population_rank(population, followed, count)) return raise_no_memory(L);
  for (int i = 0; i < count; i++) {
    lua_pushinteger(L, followed[i] + 1);
    lua_rawseti(L, 2, i + 1);
  }
  return 0;
}

/* follow_neurons(population, neurons) sets that list, or with nil removes it. */
static int follow_neurons(lua_State *L) {
  check_population(L, 1);
  lua_settop(L, 2);
  lua_setiuservalue(L, 1, 1);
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

void bind_operators(lua_State *L) {
  static const luaL_Reg methods[] = {
      {"rank", rank},
      {"renew_neuron", renew_neuron},
      {"mutate_neuron", mutate_neuron},
      {"cross_neurons", cross_neurons},
      {"renew_blueprint", renew_blueprint},
      {"mutate_blueprint", mutate_blueprint},
      {"cross_blueprints", cross_blueprints},
      {"reinforce", reinforce},
      {NULL, NULL},
  };
  add_methods(L, POPULATION_TYPE, methods);
  set_function(L, "follow_neurons", follow_neurons);
}
