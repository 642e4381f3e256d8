#include "bindings/evolve/genome.h"

#include <math.h>
#include <string.h>

#include "bindings/base/control.h"
#include "bindings/base/parts.h"
#include "bindings/base/rng.h"
#include "bindings/base/serial/format.h"

enum { MAX_WIDTH = 52 };

Genome *check_genome(lua_State *L, int arg) { return luaL_checkudata(L, arg, GENOME_TYPE); }

Genome *check_reals(lua_State *L, int arg) {
  Genome *genome = check_genome(L, arg);
  luaL_argcheck(L, !genome->bits, arg, "must be a genome of reals, not of bits");
  return genome;
}

Genome *push_genome(lua_State *L, int count, bool bits) {
  Genome *genome = memset(lua_newuserdatauv(L, genome_bytes(count), 0), 0, genome_bytes(count));
  genome->count = count;
  genome->bits = bits;
  luaL_setmetatable(L, GENOME_TYPE);
  return genome;
}

Genome *push_genome_copy(lua_State *L, const Genome *genome) {
  return memcpy(push_genome(L, genome->count, genome->bits), genome, genome_bytes(genome->count));
}

void check_gene_count(lua_State *L, const Genome *genome, int needed) {
  if (genome->count != needed)
    luaL_error(L, "this network needs %d genes, not %d", needed, genome->count);
}

double *copy_genes(lua_State *L, int count) {
  Genome *copy = push_genome_copy(L, check_reals(L, lua_gettop(L)));
  check_gene_count(L, copy, count);
  lua_remove(L, -2);
  return copy->genes;
}

static Genome *check_mate(lua_State *L, int arg, const Genome *genome) {
  Genome *mate = check_genome(L, arg);
  luaL_argcheck(L, mate->count == genome->count && mate->bits == genome->bits, arg,
                "must be a genome of the same kind and length");
  return mate;
}

static double as_gene(lua_State *L, int arg, const Genome *genome, double value) {
  if (genome->bits)
    luaL_argcheck(L, value == 0 || value == 1, arg, "a bit must be 0 or 1");
  else
    luaL_argcheck(L, fabs(value) <= GENOME_LIMIT, arg, "a gene must be within 1e100 of 0");
  return value;
}

/* From a list of genes, or from a length and perhaps a stream and a spread. */
static int create(lua_State *L, bool bits) {
  lua_settop(L, 3);
  bool listed = lua_istable(L, 1);
  int count = listed ? check_list(L, 1, 1, GENOME_MAX_GENES) : check_int(L, 1, 1, GENOME_MAX_GENES);
  double spread = lua_isnil(L, 3) ? 1 : check_number(L, 3, 0, GENOME_LIMIT);
  Genome *genome = push_genome(L, count, bits);
  for (int i = 0; listed && i < count; i++)
    genome->genes[i] = as_gene(L, 1, genome, item_number(L, 1, i + 1));
  if (!listed && !lua_isnil(L, 2)) genome_randomise(genome, spread, check_rng(L, 2));
  return 1;
}

static int create_reals(lua_State *L) { return create(L, false); }

static int create_bits(lua_State *L) { return create(L, true); }

static int length(lua_State *L) {
  lua_pushinteger(L, check_genome(L, 1)->count);
  return 1;
}

static int describe(lua_State *L) {
  const Genome *genome = check_genome(L, 1);
  lua_pushfstring(L, "genome of %d %s", genome->count, genome->bits ? "bits" : "reals");
  return 1;
}

static int kind(lua_State *L) {
  lua_pushstring(L, check_genome(L, 1)->bits ? "bits" : "reals");
  return 1;
}

static void push_gene(lua_State *L, const Genome *genome, double value) {
  if (genome->bits)
    lua_pushinteger(L, (lua_Integer)value);
  else
    lua_pushnumber(L, value);
}

static int get(lua_State *L) {
  const Genome *genome = check_genome(L, 1);
  push_gene(L, genome, genome->genes[check_int(L, 2, 1, genome->count) - 1]);
  return 1;
}

static int set(lua_State *L) {
  Genome *genome = check_genome(L, 1);
  int index = check_int(L, 2, 1, genome->count) - 1;
  genome->genes[index] = as_gene(L, 3, genome, luaL_checknumber(L, 3));
  return 0;
}

static int list(lua_State *L) {
  const Genome *genome = check_genome(L, 1);
  int width = opt_int(L, 2, 1, genome->bits ? MAX_WIDTH : 1, 1);
  luaL_argcheck(L, genome->count % width == 0, 2, "must divide the genome's length");
  lua_createtable(L, genome->count / width, 0);
  for (int i = 0; i < genome->count; i += width) {
    push_gene(L, genome, genome->bits ? genome_read_bits(genome, i, width) : genome->genes[i]);
    lua_rawseti(L, -2, i / width + 1);
  }
  return 1;
}

static int copy(lua_State *L) {
  push_genome_copy(L, check_genome(L, 1));
  return 1;
}

static int mutate(lua_State *L) {
  Genome *genome = check_genome(L, 1);
  control_charge(L, genome->count);
  double rate = check_number(L, 2, 0, 1);
  double spread = lua_isnoneornil(L, 4) ? 1 : check_number(L, 4, 0, GENOME_LIMIT);
  genome_mutate(genome, rate, spread, check_rng(L, 3));
  return 0;
}

static int cross(lua_State *L) {
  static const char *const ways[] = {"point", "uniform", NULL};
  Genome *genome = check_genome(L, 1), *mate = check_mate(L, 2, genome);
  control_charge(L, genome->count / 4.0);
  Rng *rng = check_rng(L, 3);
  if (luaL_checkoption(L, 4, ways[0], ways) == 0)
    genome_cross_at_point(genome, mate, rng);
  else
    genome_cross_uniformly(genome, mate, rng);
  return 0;
}

static int blend(lua_State *L) {
  Genome *genome = check_reals(L, 1);
  control_charge(L, genome->count / 4.0);
  double keep = check_number(L, 2, -GENOME_LIMIT, GENOME_LIMIT);
  const Genome *other = check_mate(L, 3, genome);
  genome_blend(genome, keep, other, check_number(L, 4, -GENOME_LIMIT, GENOME_LIMIT));
  return 0;
}

static int size(lua_State *L) {
  const Genome *genome = check_genome(L, 1);
  control_charge(L, genome->count / 4.0);
  lua_pushnumber(L, genome_size(genome));
  return 1;
}

static size_t packed_bytes(size_t count, bool bits) {
  return bits ? (count + 7) / 8 : count * sizeof(double);
}

/* pack_genome(genome) gives little-endian doubles, or bits from the lowest of each byte up. */
static int pack(lua_State *L) {
  const Genome *genome = check_genome(L, 1);
  size_t count = (size_t)genome->count, length = packed_bytes(count, genome->bits);
  luaL_Buffer buffer;
  char *bytes = memset(luaL_buffinitsize(L, &buffer, length), 0, length);
  for (size_t i = 0; genome->bits && i < count; i++)
    ((uint8_t *)bytes)[i / 8] |= (uint8_t)((genome->genes[i] != 0) << i % 8);
  for (size_t i = 0; !genome->bits && i < count; i++) {
    uint64_t stored = 0;
    memcpy(&stored, &genome->genes[i], sizeof stored);
    write_number(bytes + i * sizeof stored, stored, sizeof stored);
  }
  luaL_pushresultsize(&buffer, length);
  return 1;
}

/* unpack_genome(bytes, count, bits) */
static int unpack(lua_State *L) {
  size_t length = 0, count = (size_t)check_int(L, 2, 1, GENOME_MAX_GENES);
  const char *bytes = luaL_checklstring(L, 1, &length);
  bool bits = lua_toboolean(L, 3);
  luaL_argcheck(L, length == packed_bytes(count, bits), 1, "not a genome of that length");
  Genome *genome = push_genome(L, (int)count, bits);
  for (size_t i = 0; bits && i < count; i++) genome->genes[i] = (uint8_t)bytes[i / 8] >> i % 8 & 1;
  for (size_t i = 0; !bits && i < count; i++) {
    uint64_t stored = read_number(bytes + i * sizeof stored, sizeof stored);
    memcpy(&genome->genes[i], &stored, sizeof stored);
    as_gene(L, 1, genome, genome->genes[i]);
  }
  return 1;
}

void bind_genome(lua_State *L) {
  static const luaL_Reg metamethods[] = {{"__len", length}, {"__tostring", describe}, {NULL, NULL}};
  static const luaL_Reg methods[] = {
      {"kind", kind},     {"get", get},     {"set", set},     {"list", list}, {"copy", copy},
      {"mutate", mutate}, {"cross", cross}, {"blend", blend}, {"size", size}, {NULL, NULL},
  };
  static const luaL_Reg functions[] = {{"reals", create_reals},
                                       {"bits", create_bits},
                                       {"pack_genome", pack},
                                       {"unpack_genome", unpack},
                                       {NULL, NULL}};
  define_type(L, GENOME_TYPE, metamethods, methods);
  luaL_setfuncs(L, functions, 0);
}
