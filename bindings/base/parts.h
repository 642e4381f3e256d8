/* The parts of golua.internal.core, the C half of the Lua library: one for each type or subject.
 *
 * Each adds its functions to the module table on top of the stack. Their signatures, as Lua sees
 * them, are in scripts/types/. A part that adds methods to another's type comes after that one.
 */
#pragma once

#include <lua.h>

#if LUA_VERSION_NUM != 504
#error "golua needs Lua 5.4, and these headers are another version's; set LUA_CFLAGS and LUA_LIBS"
#endif

/* clang-format off */
/* These only compute, and are all that a sandbox has. */
#define COMPUTING_PARTS(PART)                                                                   \
  PART(errors) PART(control) PART(numbers) PART(rng) PART(encode) PART(decode) PART(libraries)  \
  PART(imprint) PART(mathematics) PART(clocks) PART(next) PART(objects)                         \
  PART(position) PART(game_list)                                                                \
  PART(go_position) PART(go_queries) PART(go_features) PART(patterns) PART(go_life)             \
  PART(evaluator) PART(model_list) PART(population) PART(ancestry) PART(islands)                \
  PART(local_neurons) PART(tuples) PART(examples)                                               \
  PART(genome) PART(cloud) PART(bounds) PART(cma) PART(network) PART(parameters)                \
  PART(search) PART(puct) PART(job) PART(arena) PART(games) PART(ratings)                       \
  PART(self_play) PART(train) PART(td)

#define SYSTEM_PARTS(PART) \
  PART(machine) PART(files) PART(process) PART(isolated) PART(charset) PART(regex)
/* clang-format on */

#define DECLARE_PART(name) void bind_##name(lua_State *L);
COMPUTING_PARTS(DECLARE_PART)
SYSTEM_PARTS(DECLARE_PART)
