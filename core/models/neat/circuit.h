/* A NEAT genome, compiled into the order in which its nodes are worked out. It is read-only, so
 * threads share it.
 *
 * Each node has a slot in an array of values: the bias, the inputs, the outputs, and then the
 * hidden nodes. A node comes after those that it reads. Where links form a loop, one of them reads
 * what its node's slot held before. */
#pragma once

#include "models/neat/genome.h"

/* Of the paper's sigmoid, 1 / (1 + exp(-NEAT_SLOPE * sum)). */
#define NEAT_SLOPE 4.9

typedef struct {
  int slot;
  double weight;
} Edge;

typedef struct {
  int slot, first, end; /* its own slot, and its run of edges */
} Unit;

typedef struct {
  int inputs, outputs, slots;
  int count; /* of the units, which leave out the nodes that reach no output */
  Edge *edges;
  Unit *units;
} Circuit;

size_t circuit_bytes(const NeatGenome *genome);

/* Lays the circuit out in that many bytes, which must not move. It keeps nothing of the genome. */
Circuit *circuit_compile(void *memory, const NeatGenome *genome);

/* The caller sets the inputs' values, and this the others. Returns the last unit's sum. */
double circuit_run(const Circuit *circuit, double *values);
