/* Genomes as the parameters of any type of model: counting them, storing them, and making a family
 * of them. Each function takes the type's name first. */
#include <math.h>
#include <string.h>

#include "bindings/base/parts.h"
#include "bindings/base/serial/format.h"
#include "bindings/evolve/cloud.h"
#include "bindings/evolve/genome.h"
#include "bindings/models/evaluator.h"
#include "bindings/models/list.h"
#include "evolve/family.h"

static const ModelType *check_type_with_genes(lua_State *L) {
  const ModelType *type = check_model_type(L, 1);
  luaL_argcheck(L, type->parameter_count, 1, "that model has no genes");
  return type;
}

/* gene_count(model, shape) */
static int gene_count(lua_State *L) {
  const ModelType *type = check_type_with_genes(L);
  lua_settop(L, 2);
  lua_pushinteger(L, type->parameter_count(push_design(L, type, 2, 0)));
  return 1;
}

static int stored_width(const ModelType *type) {
  return type->store ? type->stored_bytes : (int)sizeof(double);
}

/* pack_weights(model, genome) gives the genes as a file holds them: little-endian, and doubles
 * unless the type has a shorter form. */
static int pack_weights(lua_State *L) {
  const ModelType *type = check_type_with_genes(L);
  const Genome *genome = check_genome(L, 2);
  int width = stored_width(type);
  size_t length = (size_t)width * (size_t)genome->count;
  luaL_Buffer buffer;
  char *bytes = luaL_buffinitsize(L, &buffer, length);
  for (int i = 0; i < genome->count; i++, bytes += width) {
    uint64_t stored = 0;
    memcpy(&stored, &genome->genes[i], sizeof stored);
    write_number(bytes, type->store ? type->store(genome->genes[i]) : stored, width);
  }
  luaL_pushresultsize(&buffer, length);
  return 1;
}

/* unpack_weights(model, bytes) */
static int unpack_weights(lua_State *L) {
  const ModelType *type = check_type_with_genes(L);
  size_t length = 0, width = (size_t)stored_width(type);
  const char *bytes = luaL_checklstring(L, 2, &length);
  luaL_argcheck(L, length > 0 && length % width == 0 && length / width <= GENOME_MAX_GENES, 2,
                "not a network's weights");
  Genome *genome = push_genome(L, (int)(length / width), false);
  for (int i = 0; i < genome->count; i++, bytes += width) {
    uint64_t stored = read_number(bytes, (int)width);
    memcpy(&genome->genes[i], &stored, sizeof stored);
    if (type->restore) genome->genes[i] = type->restore(stored);
    if (!(fabs(genome->genes[i]) <= GENOME_LIMIT))
      return luaL_error(L, "weight %d is out of range", i + 1);
  }
  return 1;
}

/* Pushes a copy of the genes of a list of genomes, end to end. */
static const double *push_genes(lua_State *L, int list, int count, int length) {
  double *genes = push_scratch(L, (size_t)count, (size_t)length * sizeof *genes);
  for (int i = 0; i < count; i++) {
    lua_rawgeti(L, list, i + 1);
    const Genome *genome = check_genome(L, lua_gettop(L));
    check_gene_count(L, genome, length);
    memcpy(genes + (size_t)i * (size_t)length, genome->genes, (size_t)length * sizeof *genes);
    lua_pop(L, 1);
  }
  return genes;
}

/* genome_family(model, shape, options, members), where the members are a cloud or a list. */
static int genome_family(lua_State *L) {
  enum { SHAPE = 2, OPTIONS, MEMBERS, FAMILY, MOST_MEMBERS = 10000000 };
  const ModelType *type = check_type_with_genes(L);
  lua_settop(L, MEMBERS);
  GenomeFamily *family = lua_newuserdatauv(L, sizeof *family, 2);
  const Design *design = push_design(L, type, SHAPE, OPTIONS);
  lua_setiuservalue(L, FAMILY, 1);
  int length = type->parameter_count(design);
  const Cloud *cloud = test_cloud(L, MEMBERS);
  if (cloud) {
    check_gene_count(L, cloud->centre, length);
    *family = family_of_cloud(design, cloud);
    lua_pushvalue(L, MEMBERS);
  } else {
    int count = check_list(L, MEMBERS, 1, MOST_MEMBERS);
    *family = family_of_list(design, push_genes(L, MEMBERS, count, length), count);
  }
  lua_setiuservalue(L, FAMILY, 2);
  luaL_setmetatable(L, FAMILY_TYPE);
  return 1;
}

void bind_parameters(lua_State *L) {
  static const luaL_Reg functions[] = {{"gene_count", gene_count},
                                       {"pack_weights", pack_weights},
                                       {"unpack_weights", unpack_weights},
                                       {"genome_family", genome_family},
                                       {NULL, NULL}};
  luaL_setfuncs(L, functions, 0);
}
