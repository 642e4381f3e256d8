/* golua.Population: the genetic operators. */
#include "evolve/operators.h"
#include "evolve/ranking.h"
#include "types.h"

static int rank(lua_State *L) {
  return evolve_rank(check_population(L, 1)) ? 0 : luaL_error(L, ERROR_NO_MEMORY);
}

static int renew_neuron(lua_State *L) {
  Population *population = check_population(L, 1);
  int neuron = check_neuron(L, 2, population);
  double spread = check_number(L, 3, 0, NETWORK_WEIGHT_LIMIT);
  evolve_renew_neuron(population, neuron, spread, check_rng(L, 4));
  return 0;
}

static int mutate_neuron(lua_State *L) {
  Population *population = check_population(L, 1);
  int neuron = check_neuron(L, 2, population);
  double rate = check_number(L, 3, 0, 1);
  evolve_mutate_neuron(population, neuron, rate, check_rng(L, 4));
  return 0;
}

static int cross_neurons(lua_State *L) {
  Population *population = check_population(L, 1);
  int family[4];
  for (int i = 0; i < 4; i++) family[i] = check_neuron(L, 2 + i, population);
  evolve_cross_neurons(population, family, family + 2, check_rng(L, 6));
  return 0;
}

static int renew_blueprint(lua_State *L) {
  Population *population = check_population(L, 1);
  int blueprint = check_blueprint(L, 2, population);
  evolve_renew_blueprint(population, blueprint, check_rng(L, 3));
  return 0;
}

static int mutate_blueprint(lua_State *L) {
  Population *population = check_population(L, 1);
  int blueprint = check_blueprint(L, 2, population);
  double rate = check_number(L, 3, 0, 1);
  evolve_mutate_blueprint(population, blueprint, rate, check_rng(L, 4));
  return 0;
}

static int cross_blueprints(lua_State *L) {
  Population *population = check_population(L, 1);
  int family[4];
  for (int i = 0; i < 4; i++) family[i] = check_blueprint(L, 2 + i, population);
  lua_pushboolean(L, evolve_cross_blueprints(population, family, family + 2, check_rng(L, 6)));
  return 1;
}

static int reinforce(lua_State *L) {
  Population *population = check_population(L, 1);
  int count = check_list(L, 2, 0, INT_MAX), outputs = population->shape.outputs;
  check_list(L, 3, outputs, outputs);
  double gains[NET_MAX_OUTPUTS];
  for (int i = 0; i < outputs; i++) gains[i] = item_number(L, 3, i + 1);
  int *neurons = push_scratch(L, (size_t)count, sizeof *neurons);
  for (int i = 0; i < count; i++)
    neurons[i] = item_int(L, 2, i + 1, 1, population->shape.neurons) - 1;
  for (int i = 0; i < count; i++) evolve_reinforce_neuron(population, neurons[i], gains);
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
}
