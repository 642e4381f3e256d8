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
