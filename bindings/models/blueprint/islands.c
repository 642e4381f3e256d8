/* A population's islands, which are numbered from 1. */
#include "models/blueprint/islands.h"

#include "bindings/base/parts.h"
#include "bindings/models/blueprint/population.h"

/* take_island(population, island, islands) */
static int take(lua_State *L) {
  const Population *whole = check_population(L, 1);
  int islands = check_islands(L, 3, whole), island = check_int(L, 2, 1, islands) - 1;
  PopulationShape shape = island_shape(&whole->shape, island, islands);
  island_take(push_relative(L, 1, &shape), whole, island, islands);
  return 1;
}

/* return_island(population, island, islands, part) */
static int give_back(lua_State *L) {
  Population *whole = check_population(L, 1);
  int islands = check_islands(L, 3, whole), island = check_int(L, 2, 1, islands) - 1;
  const Population *part = check_population(L, 4);
  PopulationShape shape = island_shape(&whole->shape, island, islands);
  for (const Option *field = population_shape_fields; field->name; field++)
    luaL_argcheck(L, option_get(field, &shape) == option_get(field, &part->shape), 4,
                  "it has another shape than that island");
  island_return(whole, part, island, islands);
  return 0;
}

void bind_islands(lua_State *L) {
  set_function(L, "take_island", take);
  set_function(L, "return_island", give_back);
}
