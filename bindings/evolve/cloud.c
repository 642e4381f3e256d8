#include "bindings/evolve/cloud.h"

#include "bindings/base/control.h"
#include "bindings/base/parts.h"
#include "bindings/base/rng.h"
#include "bindings/evolve/genome.h"

#define CLOUD_TYPE "golua.Cloud"

enum { MAX_PAIRS = 5000000 };

const Cloud *test_cloud(lua_State *L, int arg) { return luaL_testudata(L, arg, CLOUD_TYPE); }

static int push_cloud(lua_State *L, Cloud made) {
  Cloud *cloud = lua_newuserdatauv(L, sizeof *cloud, 1);
  made.centre = push_genome_copy(L, made.centre);
  lua_setiuservalue(L, -2, 1);
  *cloud = made;
  luaL_setmetatable(L, CLOUD_TYPE);
  return 1;
}

/* Reads the first three arguments: the centre, the pairs and sigma. */
static Cloud read_sizes(lua_State *L) {
  Cloud made = {.centre = check_reals(L, 1)};
  made.pairs = check_int(L, 2, 1, MAX_PAIRS);
  made.sigma = check_number(L, 3, 0, GENOME_LIMIT);
  return made;
}

/* genome:cloud(pairs, sigma, rng, noise) */
static int create_cloud(lua_State *L) {
  static const char *const noises[] = {"normal", "signs", NULL};
  Cloud made = read_sizes(L);
  made.signs = luaL_checkoption(L, 5, noises[0], noises);
  made.rng = rng_seeded(rng_next(check_rng(L, 4)));
  return push_cloud(L, made);
}

static const Cloud *check_cloud(lua_State *L) { return luaL_checkudata(L, 1, CLOUD_TYPE); }

static int cloud_length(lua_State *L) {
  lua_pushinteger(L, cloud_members(check_cloud(L)));
  return 1;
}

static int member(lua_State *L) {
  const Cloud *cloud = check_cloud(L);
  int index = check_int(L, 2, 1, cloud_members(cloud)) - 1;
  cloud_member(cloud, index, push_genome(L, cloud->centre->count, false)->genes);
  return 1;
}

static int direction(lua_State *L) {
  const Cloud *cloud = check_cloud(L);
  int count = cloud_members(cloud);
  control_charge(L, (double)cloud->pairs * cloud->centre->count / 4);
  double *fitness = push_scratch(L, (size_t)count, sizeof *fitness);
  read_numbers(L, 2, count, fitness);
  cloud_direction(cloud, fitness, push_genome(L, cloud->centre->count, false)->genes);
  return 1;
}

/* describe_cloud(cloud) gives the arguments of restore_cloud: centre, pairs, sigma, stream, signs.
 */
static int describe(lua_State *L) {
  const Cloud *cloud = check_cloud(L);
  push_genome_copy(L, cloud->centre);
  lua_pushinteger(L, cloud->pairs);
  lua_pushnumber(L, cloud->sigma);
  push_rng(L, cloud->rng);
  lua_pushboolean(L, cloud->signs);
  return 5;
}

static int restore(lua_State *L) {
  Cloud made = read_sizes(L);
  made.rng = *check_rng(L, 4);
  made.signs = lua_toboolean(L, 5);
  return push_cloud(L, made);
}

void bind_cloud(lua_State *L) {
  static const luaL_Reg metamethods[] = {{"__len", cloud_length}, {NULL, NULL}};
  static const luaL_Reg methods[] = {{"get", member}, {"direction", direction}, {NULL, NULL}};
  static const luaL_Reg genome_methods[] = {{"cloud", create_cloud}, {NULL, NULL}};
  static const luaL_Reg functions[] = {
      {"describe_cloud", describe}, {"restore_cloud", restore}, {NULL, NULL}};
  define_type(L, CLOUD_TYPE, metamethods, methods);
  add_methods(L, GENOME_TYPE, genome_methods);
  luaL_setfuncs(L, functions, 0);
}
