/* golua.Genome. The userdata is its whole memory. */
#pragma once

#include "bindings/base/check.h"
#include "evolve/genome.h"

#define GENOME_TYPE "golua.Genome"

Genome *check_genome(lua_State *L, int arg);
Genome *check_reals(lua_State *L, int arg);

/* Pushes a genome of zeros. */
Genome *push_genome(lua_State *L, int count, bool bits);
Genome *push_genome_copy(lua_State *L, const Genome *genome);

/* Raises unless the genome has as many genes as a network needs. */
void check_gene_count(lua_State *L, const Genome *genome, int needed);

/* Replaces the genome on top of the stack with a copy, and returns the copy's genes. They must be
 * `count` reals. */
double *copy_genes(lua_State *L, int count);
