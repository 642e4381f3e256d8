/* golua.Cloud, which keeps a private copy of its centre. */
#include <math.h>
#include <string.h>

#include "types.h"

enum { MAX_PAIRS = 5000000 };

static int push_cloud(lua_State *L, Cloud made, const Genome *centre) {
  Cloud *cloud = lua_newuserdatauv(L, sizeof *cloud, 1);
  made.centre = push_genome_copy(L, centre);
  lua_setiuservalue(L, -2, 1);
  *cloud = made;
  luaL_setmetatable(L, CLOUD_TYPE);
  return 1;
}

/* genome:cloud(pairs, sigma, rng, noise) */
static int create_cloud(lua_State *L) {
  static const char *const noises[] = {"normal", "signs", NULL};
  const Genome *centre = check_reals(L, 1);
  Cloud made = {.pairs = check_int(L, 2, 1, MAX_PAIRS)};
  made.sigma = check_number(L, 3, 0, 1e50);
  made.signs = luaL_checkoption(L, 5, noises[0], noises);
  made.rng = rng_seeded(rng_next(check_rng(L, 4)));
  return push_cloud(L, made, centre);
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
  int count = check_list(L, 2, cloud_members(cloud), cloud_members(cloud));
  double *fitness = push_scratch(L, (size_t)count, sizeof *fitness);
  for (int i = 0; i < count; i++) {
    fitness[i] = item_number(L, 2, i + 1);
    luaL_argcheck(L, fabs(fitness[i]) <= GENOME_LIMIT, 2, "fitness must be within 1e100 of 0");
  }
  cloud_direction(cloud, fitness, push_genome(L, cloud->centre->count, false)->genes);
  return 1;
}

/* A cloud, or a genome of reals, as bytes that only the same build can read. */
static int pack(lua_State *L) {
  const Cloud *given = luaL_testudata(L, 1, CLOUD_TYPE);
  Cloud cloud = given ? *given : (Cloud){.centre = check_reals(L, 1)};
  lua_pushlstring(L, (const char *)&cloud, sizeof cloud);
  lua_pushlstring(L, (const char *)cloud.centre->genes,
                  (size_t)cloud.centre->count * sizeof(double));
  lua_concat(L, 2);
  return 1;
}

static int unpack(lua_State *L) {
  Cloud cloud;
  size_t length = 0;
  const char *bytes = luaL_checklstring(L, 1, &length);
  size_t count = (length - sizeof cloud) / sizeof(double);
  luaL_argcheck(L, count >= 1 && count <= GENOME_MAX_GENES, 1, "not packed genes");
  memcpy(&cloud, bytes, sizeof cloud);
  luaL_argcheck(L, cloud.pairs >= 0 && cloud.pairs <= MAX_PAIRS, 1, "not packed genes");
  Genome *centre = push_genome(L, (int)count, false);
  memcpy(centre->genes, bytes + sizeof cloud, count * sizeof(double));
  return cloud.pairs > 0 ? push_cloud(L, cloud, centre) : 1;
}

void bind_cloud(lua_State *L) {
  static const luaL_Reg metamethods[] = {{"__len", cloud_length}, {NULL, NULL}};
  static const luaL_Reg methods[] = {{"get", member}, {"direction", direction}, {NULL, NULL}};
  static const luaL_Reg genome_methods[] = {{"cloud", create_cloud}, {NULL, NULL}};
  static const luaL_Reg functions[] = {
      {"pack_genes", pack}, {"unpack_genes", unpack}, {NULL, NULL}};
  define_type(L, CLOUD_TYPE, metamethods, methods);
  add_methods(L, GENOME_TYPE, genome_methods);
  luaL_setfuncs(L, functions, 0);
}
