/* golua.Network: a NEAT genome. Its links never change, so each operator makes a new one.
 * golua/models/neat/network.lua reads and writes them, in their packed form. */
#include <math.h>
#include <string.h>

#include "bindings/base/control.h"
#include "bindings/base/parts.h"
#include "bindings/base/rng.h"
#include "bindings/base/serial/format.h"
#include "bindings/models/evaluator.h"
#include "bindings/models/list.h"
#include "models/list.h"
#include "models/neat/model.h"

#define NETWORK_TYPE "golua.Network"

/* Its user values, once it has been activated. */
enum { CIRCUIT = 1, VALUES };

enum { WORD = 4, HEADING_BYTES = 2 * WORD, LINK_BYTES = 3 * WORD + 1 + sizeof(double) };

static NeatGenome *check_network(lua_State *L, int arg) {
  NeatGenome *genome = luaL_checkudata(L, arg, NETWORK_TYPE);
  control_charge(L, genome->count);
  return genome;
}

static NeatGenome *push_copy(lua_State *L, const NeatGenome *genome) {
  size_t bytes = neat_genome_bytes(genome->count);
  NeatGenome *copy = memcpy(lua_newuserdatauv(L, bytes, VALUES), genome, bytes);
  luaL_setmetatable(L, NETWORK_TYPE);
  return copy;
}

static int copy(lua_State *L) {
  push_copy(L, check_network(L, 1));
  return 1;
}

static int shape(lua_State *L) {
  const NeatGenome *genome = check_network(L, 1);
  lua_createtable(L, 0, 4);
  set_number(L, "inputs", genome->inputs);
  set_number(L, "outputs", genome->outputs);
  set_number(L, "hidden", genome->hidden);
  set_number(L, "links", genome->count);
  return 1;
}

static int describe(lua_State *L) {
  const NeatGenome *genome = check_network(L, 1);
  lua_pushfstring(L, "network of %d inputs, %d outputs, %d hidden nodes and %d links",
                  genome->inputs, genome->outputs, genome->hidden, genome->count);
  return 1;
}

/* Pushes the circuit, and then the values, of the network that is the first argument. */
static void push_workings(lua_State *L, const NeatGenome *genome) {
  lua_getiuservalue(L, 1, CIRCUIT);
  if (lua_getiuservalue(L, 1, VALUES) != LUA_TNIL) return;
  size_t slots = (size_t)circuit_compile(push_scratch(L, 1, circuit_bytes(genome)), genome)->slots;
  memset(push_scratch(L, slots, sizeof(double)), 0, slots * sizeof(double));
  for (int value = CIRCUIT; value <= VALUES; value++) {
    lua_pushvalue(L, value - VALUES - 1);
    lua_setiuservalue(L, 1, value);
  }
}

static int activate(lua_State *L) {
  const NeatGenome *genome = check_network(L, 1);
  lua_settop(L, 2);
  push_workings(L, genome);
  const Circuit *circuit = lua_touserdata(L, -2);
  double *values = lua_touserdata(L, -1);
  read_numbers(L, 2, genome->inputs, values + 1);
  for (int i = 1; i <= genome->inputs; i++)
    luaL_argcheck(L, fabs(values[i]) <= NEAT_LIMIT, 2, "an input must be within 1e15 of 0");
  circuit_run(circuit, values);
  push_numbers(L, values + 1 + genome->inputs, genome->outputs);
  return 1;
}

static int reset(lua_State *L) {
  push_workings(L, check_network(L, 1));
  memset(lua_touserdata(L, -1), 0, lua_rawlen(L, -1));
  return 0;
}

/* cross_networks(fitter, mate, rng) */
static int cross(lua_State *L) {
  const NeatGenome *fitter = check_network(L, 1), *mate = check_network(L, 2);
  Rng *rng = check_rng(L, 3);
  neat_cross(push_copy(L, fitter), mate, rng);
  return 1;
}

/* perturb_network(network, share, spread, fresh, most, rng) */
static int perturb(lua_State *L) {
  const NeatGenome *genome = check_network(L, 1);
  NeatMutation how = {check_number(L, 2, 0, 1), check_number(L, 3, 0, 1e100),
                      check_number(L, 4, 0, 1), check_number(L, 5, 0, NEAT_LIMIT)};
  Rng *rng = check_rng(L, 6);
  neat_perturb(push_copy(L, genome), how, rng);
  return 1;
}

/* network_distance(a, b, per_weight) */
static int distance(lua_State *L) {
  const NeatGenome *a = check_network(L, 1), *b = check_network(L, 2);
  lua_pushnumber(L, neat_distance(a, b, check_number(L, 3, 0, 1e100)));
  return 1;
}

static char *put(char *bytes, uint64_t number, int width) {
  write_number(bytes, number, width);
  return bytes + width;
}

static uint64_t take(const char **bytes, int width) {
  *bytes += width;
  return read_number(*bytes - width, width);
}

/* pack_network(network) gives the bytes of doc/formats.md. */
static int pack(lua_State *L) {
  const NeatGenome *genome = check_network(L, 1);
  size_t length = HEADING_BYTES + (size_t)genome->count * LINK_BYTES;
  luaL_Buffer buffer;
  char *bytes = luaL_buffinitsize(L, &buffer, length);
  bytes = put(put(bytes, (uint64_t)genome->inputs, WORD), (uint64_t)genome->outputs, WORD);
  for (const NeatLink *link = genome->links; link < genome->links + genome->count; link++) {
    uint64_t weight = 0;
    memcpy(&weight, &link->weight, sizeof weight);
    bytes = put(bytes, (uint64_t)link->innovation, WORD);
    bytes = put(put(bytes, (uint64_t)link->from, WORD), (uint64_t)link->to, WORD);
    bytes = put(put(bytes, link->enabled, 1), weight, sizeof weight);
  }
  luaL_pushresultsize(&buffer, length);
  return 1;
}

/* unpack_network(bytes) does not trust them. */
static int unpack(lua_State *L) {
  size_t length = 0;
  const char *bytes = luaL_checklstring(L, 1, &length);
  luaL_argcheck(L, length % LINK_BYTES == HEADING_BYTES && length / LINK_BYTES <= NEAT_MAX_LINKS, 1,
                "not a network's links");
  int count = (int)(length / LINK_BYTES);
  NeatGenome *genome =
      memset(lua_newuserdatauv(L, neat_genome_bytes(count), VALUES), 0, neat_genome_bytes(count));
  uint64_t inputs = take(&bytes, WORD), outputs = take(&bytes, WORD);
  luaL_argcheck(L, inputs - 1 < NEAT_MAX_INPUTS && outputs - 1 < NEAT_MAX_OUTPUTS, 1,
                "not a network's inputs and outputs");
  *genome = (NeatGenome){.inputs = (int)inputs, .outputs = (int)outputs, .count = count};
  for (NeatLink *link = genome->links; link < genome->links + count; link++) {
    link->innovation = (int32_t)take(&bytes, WORD);
    link->from = (int32_t)take(&bytes, WORD);
    link->to = (int32_t)take(&bytes, WORD);
    link->enabled = take(&bytes, 1) != 0;
    uint64_t weight = take(&bytes, sizeof weight);
    memcpy(&link->weight, &weight, sizeof weight);
  }
  Error error;
  if (!neat_complete(genome, &error)) return raise_error(L, &error);
  luaL_setmetatable(L, NETWORK_TYPE);
  return 1;
}

/* network_family(shape, networks) */
static int family(lua_State *L) {
  enum { SHAPE = 1, NETWORKS, FAMILY, DESIGN, POINTERS, KEPT };
  int count = check_list(L, NETWORKS, 1, INT_MAX);
  lua_settop(L, NETWORKS);
  NeatFamily *self = lua_newuserdatauv(L, sizeof *self, KEPT - FAMILY);
  const Design *design = push_design(L, model_type_named("neat"), SHAPE, 0);
  const NeatGenome **genomes = (const NeatGenome **)push_scratch(L, (size_t)count, sizeof(void *));
  lua_createtable(L, count, 0);
  for (int i = 0; i < count; i++) {
    lua_rawgeti(L, NETWORKS, i + 1);
    genomes[i] = check_network(L, lua_gettop(L));
    luaL_argcheck(
        L, genomes[i]->inputs == ((const NeatDesign *)design)->inputs && genomes[i]->outputs == 1,
        NETWORKS, "a network's inputs and outputs do not suit the shape");
    lua_rawseti(L, KEPT, i + 1);
  }
  for (int value = KEPT; value > FAMILY; value--) lua_setiuservalue(L, FAMILY, value - FAMILY);
  *self = neat_family(design, genomes, count);
  luaL_setmetatable(L, FAMILY_TYPE);
  return 1;
}

void bind_network(lua_State *L) {
  static const luaL_Reg metamethods[] = {{"__tostring", describe}, {NULL, NULL}};
  static const luaL_Reg methods[] = {
      {"activate", activate}, {"reset", reset}, {"copy", copy}, {"shape", shape}, {NULL, NULL}};
  static const luaL_Reg functions[] = {
      {"cross_networks", cross},
      {"perturb_network", perturb},
      {"network_distance", distance},
      {"pack_network", pack},
      {"unpack_network", unpack},
      {"network_family", family},
      {NULL, NULL},
  };
  define_type(L, NETWORK_TYPE, metamethods, methods);
  luaL_setfuncs(L, functions, 0);
  lua_newtable(L);
  set_number(L, "inputs", NEAT_MAX_INPUTS);
  set_number(L, "outputs", NEAT_MAX_OUTPUTS);
  set_number(L, "hidden", NEAT_MAX_HIDDEN);
  set_number(L, "links", NEAT_MAX_LINKS);
  lua_setfield(L, -2, "network_limits");
}
