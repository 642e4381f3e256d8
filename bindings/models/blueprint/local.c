/* What only local neurons need: their inputs, and the blueprint of blueprints. */
#include <math.h>
#include <string.h>

#include "bindings/base/control.h"
#include "bindings/base/parts.h"
#include "bindings/games/go/position.h"
#include "bindings/models/blueprint/population.h"
#include "bindings/models/evaluator.h"
#include "models/blueprint/ancestry.h"
#include "models/blueprint/local/linear.h"
#include "models/blueprint/local/model.h"

/* local_inputs(sees, pos, point) lists what local neurons see of a move in Go. */
static int list_inputs(lua_State *L) {
  Sight sees = luaL_checkoption(L, 1, NULL, population_kind_fields[0].choices);
  const GoPosition *position = check_go(L, 2);
  int count = local_input_count(sees), numbers[NET_MAX_INPUTS];
  luaL_argcheck(L, count > 0, 1, "its inputs are not Go's own");
  int8_t inputs[NET_MAX_INPUTS];
  local_list_inputs(sees, position, check_int(L, 3, 1, position->board.points) - 1, inputs);
  for (int i = 0; i < count; i++) numbers[i] = (int)inputs[i];
  push_integers(L, numbers, count, 0);
  return 1;
}

/* given_logit(evaluator, inputs) gives nothing unless `inputs` is a list of numbers that suits it.
 */
static int given_logit(lua_State *L) {
  const double most = 1e15;
  const Model *model = check_evaluated_model(L, 1);
  int count = local_given_count(model);
  luaL_argcheck(L, count > 0, 1, "its inputs do not come from a file");
  if (!lua_istable(L, 2) || lua_rawlen(L, 2) != (size_t)count) return 0;
  double inputs[NET_MAX_INPUTS];
  for (int i = 0; i < count; i++, lua_pop(L, 1)) {
    if (lua_rawgeti(L, 2, i + 1) != LUA_TNUMBER) return 0;
    inputs[i] = lua_tonumber(L, -1);
    if (!(fabs(inputs[i]) <= most)) return 0;
  }
  lua_pushnumber(L, local_given_logit(model, inputs));
  return 1;
}

/* merge_blueprints(population, count, share, ...) takes any number of such triples. It gives one
 * blueprint that is the sum of each share times the mean of that population's first blueprints. */
static int merge(lua_State *L) {
  PopulationShape shape = linear_merged_shape(&check_population(L, 1)->shape);
  int arguments = lua_gettop(L);
  float *matrix = push_scratch(L, linear_cells(&shape), sizeof *matrix);
  memset(matrix, 0, linear_cells(&shape) * sizeof *matrix);
  for (int arg = 1; arg <= arguments; arg += 3) {
    const Population *voters = check_population(L, arg);
    const PopulationShape *own = &voters->shape;
    luaL_argcheck(L, own->linear, arg, "its neurons are not linear");
    luaL_argcheck(
        L, own->sees == shape.sees && own->inputs == shape.inputs && own->outputs == shape.outputs,
        arg, "its neurons are of another kind");
    control_charge(L, (double)population_bytes(own) / 64);
    int count = check_int(L, arg + 1, 1, own->blueprints);
    if (!linear_add_blueprints(matrix, voters, count, check_number(L, arg + 2, 0, 1)))
      return raise_no_memory(L);
  }
  linear_limit(matrix, &shape);
  Population *merged = push_relative(L, 1, &shape);
  linear_fill(merged, matrix);
  ancestry_begin(merged, 1, check_population(L, 1)->lineage->generation, OPERATOR_VOTE);
  return 1;
}

void bind_local_neurons(lua_State *L) {
  set_function(L, "local_inputs", list_inputs);
  set_function(L, "given_logit", given_logit);
  set_function(L, "merge_blueprints", merge);
  lua_newtable(L);
  set_number(L, "rings", local_input_count(SEES_RINGS));
  set_number(L, "features", local_input_count(SEES_FEATURES));
  lua_setfield(L, -2, "local_input_counts");
}
