/* golua.Network: one blueprint, compiled, for asking about single positions. The arena compiles its
 * own. The userdata holds a Compiled and then the rows. */
#include <stdlib.h>

#include "base/words.h"
#include "net/player.h"
#include "types.h"

#define NETWORK_TYPE "golua.Network"

typedef struct {
  Network network;
  PopulationShape shape;
  NetStyle style;
} Compiled;

const Kernel *check_kernel(lua_State *L) {
  const char *wanted = getenv("GOLUA_KERNEL");
  if (!wanted || !*wanted) return kernel_available(0);
  int count = 0;
  for (; kernel_available(count); count++)
    if (words_equal(kernel_available(count)->name, wanted)) return kernel_available(count);
  lua_pushfstring(L, "GOLUA_KERNEL is '%s', but this processor's kernels are:", wanted);
  for (int i = 0; i < count; i++) lua_pushfstring(L, " %s", kernel_available(i)->name);
  lua_concat(L, count + 1);
  lua_error(L);
  return &kernel_scalar; /* not reached */
}

static int kernel_name(lua_State *L) {
  lua_pushstring(L, check_kernel(L)->name);
  return 1;
}

static int compile(lua_State *L) {
  const Population *population = check_population(L, 1);
  luaL_argcheck(L, population->shape.min_size == population->shape.max_size, 1,
                "must be an extracted blueprint");
  NetStyle style = {.kernel = check_kernel(L), .spare_eyes = lua_toboolean(L, 2)};
  size_t bytes =
      sizeof(Compiled) + NETWORK_ALIGNMENT + network_bytes(population, 0, style.kernel->block);
  Compiled *compiled = lua_newuserdatauv(L, bytes, 0);
  network_compile(&compiled->network, network_align(compiled + 1), population, 0,
                  style.kernel->block);
  compiled->shape = population->shape;
  compiled->style = style;
  compiled->style.network = &compiled->network;
  luaL_setmetatable(L, NETWORK_TYPE);
  return 1;
}

/* Why a population cannot play a game; nothing if it can. */
static int misfit(lua_State *L) {
  Error error;
  if (net_fits(&check_population(L, 1)->shape, check_position(L, 2), &error)) return 0;
  lua_pushstring(L, error.message);
  return 1;
}

/* Readies a player for the position in argument 2. */
static const Game *seat(lua_State *L, NetPlayer *player) {
  const Compiled *compiled = luaL_checkudata(L, 1, NETWORK_TYPE);
  const Game *game =
      push_position(L, check_position(L, 2)); /* which the game's code cannot reach */
  Error error;
  if (!net_fits(&compiled->shape, game, &error)) luaL_error(L, "%s", error.message);
  net_player_init(player, compiled->style, game);
  return game;
}

static int choose(lua_State *L) {
  NetPlayer player;
  const Game *game = seat(L, &player);
  Move move = GO_PASS;
  Error error;
  luaL_argcheck(L, !game->type->over(game), 2, "the game is over");
  if (player.player.decide(&player.player, game, &move, &error) == PLAYER_FAILS)
    return luaL_error(L, "%s", error.message);
  push_move(L, game, move);
  return 1;
}

static int rank(lua_State *L) {
  NetPlayer player;
  const Game *game = seat(L, &player);
  double outputs[GAME_MAX_CHOICES];
  Move moves[GAME_MAX_CHOICES];
  int count = game->type->moves(game, moves);
  Error error;
  if (!net_outputs(&player, game, moves, count, outputs, &error))
    return luaL_error(L, "%s", error.message);
  push_values(L, game, moves, outputs, count);
  return 1;
}

void bind_network(lua_State *L) {
  static const luaL_Reg methods[] = {{"move", choose}, {"rank", rank}, {NULL, NULL}};
  static const luaL_Reg functions[] = {
      {"network", compile}, {"network_misfit", misfit}, {"kernel", kernel_name}, {NULL, NULL}};
  define_type(L, NETWORK_TYPE, NULL, methods);
  luaL_setfuncs(L, functions, 0);
}
