/* golua.SharedNetwork: a compiled network with shared weights, for asking about single positions
 * and for guiding a search. The arena compiles its own. scripts/types/shared.lua describes the
 * table that both are made from. */
#include "net/network.h"
#include "types.h"

#define SHARED_TYPE "golua.SharedNetwork"

static SharedShape read_shape(lua_State *L, int table) {
  luaL_checktype(L, table, LUA_TTABLE);
  SharedShape shape = {
      .shape_neurons = field_int(L, table, "shape_neurons", 0, SHARED_MAX_BLOCKS * SHARED_BLOCK)};
  shape.fact_neurons = field_int(L, table, "fact_neurons", 0, SHARED_LINEAR - shape.shape_neurons);
  shape.senses = (unsigned)field_int(L, table, "senses", 0, SENSE_ALL);
  if (shape.shape_neurons % SHARED_BLOCK) luaL_error(L, "shape_neurons must be 0, 8 or 16");
  return shape;
}

void read_shared(lua_State *L, int table, SharedEntry *entry) {
  *entry = (SharedEntry){.shape = read_shape(L, table)};
  entry->temperature = field_number(L, table, "temperature", 0, 1000);
  push_field(L, table, "genes");
  const Cloud *cloud = luaL_testudata(L, -1, CLOUD_TYPE);
  entry->cloud = cloud ? *cloud : (Cloud){.centre = check_genome(L, lua_gettop(L))};
  int wanted = shared_gene_count(&entry->shape), given = entry->cloud.centre->count;
  if (given != wanted) luaL_error(L, "this network needs %d genes, not %d", wanted, given);
  lua_pop(L, 1);
}

static int gene_count(lua_State *L) {
  SharedShape shape = read_shape(L, 1);
  lua_pushinteger(L, shared_gene_count(&shape));
  return 1;
}

static int compile(lua_State *L) {
  SharedEntry entry;
  read_shared(L, 1, &entry);
  const Kernel *kernel = check_kernel(L);
  SharedStyle *style =
      lua_newuserdatauv(L, sizeof *style + NETWORK_ALIGNMENT + sizeof(SharedNetwork), 0);
  SharedNetwork *network = network_align(style + 1);
  shared_compile(network, &entry.shape, entry.cloud.centre->genes);
  *style = (SharedStyle){network, kernel, entry.temperature};
  luaL_setmetatable(L, SHARED_TYPE);
  return 1;
}

const SharedStyle *test_shared(lua_State *L, int arg) {
  return luaL_testudata(L, arg, SHARED_TYPE);
}

static int choose(lua_State *L) {
  const SharedStyle *style = luaL_checkudata(L, 1, SHARED_TYPE);
  const GoPosition *position = check_go(L, 2);
  luaL_argcheck(L, !go_position_over(position), 2, "the game is over");
  push_move(L, &position->game, shared_move(style, position, check_rng(L, 3)));
  return 1;
}

static int rank(lua_State *L) {
  const SharedStyle *style = luaL_checkudata(L, 1, SHARED_TYPE);
  const GoPosition *position = check_go(L, 2);
  Colour colour = position->status.to_play;
  Opinion opinion;
  shared_consider(style, position, &opinion);
  Move moves[GO_MAX_POINTS];
  double values[GO_MAX_POINTS];
  int count = 0;
  for (int i = 0; i < opinion.survey.count; i++) {
    moves[count] = opinion.survey.candidates[i].point;
    values[count] = (double)opinion.scores[i] / SHARED_SCORE_ONE;
    count +=
        opinion.scores[i] != SHARED_REFUSED && !go_position_refusal(position, moves[count], colour);
  }
  push_values(L, &position->game, moves, values, count);
  return 1;
}

/* A genome as the weights that it gives: two bytes each, the lower first. */
static int pack(lua_State *L) {
  const Genome *genome = check_genome(L, 1);
  luaL_Buffer buffer;
  uint8_t *bytes = (uint8_t *)luaL_buffinitsize(L, &buffer, 2 * (size_t)genome->count);
  for (int i = 0; i < genome->count; i++) {
    uint16_t weight = (uint16_t)shared_weight(genome->genes[i]);
    *bytes++ = (uint8_t)weight;
    *bytes++ = (uint8_t)(weight >> 8);
  }
  luaL_pushresultsize(&buffer, 2 * (size_t)genome->count);
  return 1;
}

static int unpack(lua_State *L) {
  size_t length = 0;
  const uint8_t *bytes = (const uint8_t *)luaL_checklstring(L, 1, &length);
  luaL_argcheck(L, length > 0 && length % 2 == 0 && length / 2 <= GENOME_MAX_GENES, 1,
                "not a network's weights");
  Genome *genome = push_genome(L, (int)(length / 2), false);
  for (int i = 0; i < genome->count; i++, bytes += 2)
    genome->genes[i] = (double)(int16_t)(bytes[0] | bytes[1] << 8) / SHARED_ONE;
  return 1;
}

void bind_shared(lua_State *L) {
  static const luaL_Reg methods[] = {{"move", choose}, {"rank", rank}, {NULL, NULL}};
  static const luaL_Reg functions[] = {{"shared_network", compile},
                                       {"shared_genes", gene_count},
                                       {"pack_weights", pack},
                                       {"unpack_weights", unpack},
                                       {NULL, NULL}};
  define_type(L, SHARED_TYPE, NULL, methods);
  luaL_setfuncs(L, functions, 0);
}
