#include "models/neat/circuit.h"

#include <string.h>

#include "base/maths.h"

enum { MAX_UNITS = NEAT_MAX_OUTPUTS + NEAT_MAX_HIDDEN };

/* The outputs and the hidden nodes are numbered from 0 here. */
typedef struct {
  Circuit *circuit;
  int hidden[NEAT_MAX_HIDDEN], hidden_count;
  int first[MAX_UNITS + 2]; /* of each one's edges */
  bool visited[MAX_UNITS];
} Wiring;

size_t circuit_bytes(const NeatGenome *genome) {
  size_t units = (size_t)genome->outputs + (size_t)genome->hidden;
  return sizeof(Circuit) + (size_t)genome->count * sizeof(Edge) + units * sizeof(Unit);
}

static int slot_of(const Wiring *wiring, int node) {
  int last_output = wiring->circuit->inputs + wiring->circuit->outputs;
  if (node <= last_output) return node;
  return last_output + 1 + neat_find_node(wiring->hidden, wiring->hidden_count, node);
}

/* A counting sort, by the node that each link goes to. */
static void sort_edges(Wiring *wiring, const NeatGenome *genome) {
  const NeatLink *end = genome->links + genome->count;
  int units = genome->outputs + genome->hidden, offset = genome->inputs + 1;
  memset(wiring->first, 0, (size_t)(units + 2) * sizeof *wiring->first);
  for (const NeatLink *link = genome->links; link < end; link++)
    wiring->first[slot_of(wiring, link->to) - offset + 2] += link->enabled;
  for (int unit = 0; unit < units; unit++) wiring->first[unit + 2] += wiring->first[unit + 1];
  for (const NeatLink *link = genome->links; link < end; link++) {
    if (!link->enabled) continue;
    int place = wiring->first[slot_of(wiring, link->to) - offset + 1]++;
    wiring->circuit->edges[place] = (Edge){slot_of(wiring, link->from), link->weight};
  }
}

static void visit(Wiring *wiring, int slot) {
  Circuit *circuit = wiring->circuit;
  int unit = slot - circuit->inputs - 1;
  if (unit < 0 || wiring->visited[unit]) return;
  wiring->visited[unit] = true;
  int first = wiring->first[unit], end = wiring->first[unit + 1];
  for (int i = first; i < end; i++) visit(wiring, circuit->edges[i].slot);
  circuit->units[circuit->count++] = (Unit){slot, first, end};
}

Circuit *circuit_compile(void *memory, const NeatGenome *genome) {
  Circuit *circuit = memory;
  Edge *edges = (Edge *)(circuit + 1);
  *circuit = (Circuit){.inputs = genome->inputs,
                       .outputs = genome->outputs,
                       .slots = 1 + genome->inputs + genome->outputs + genome->hidden,
                       .edges = edges,
                       .units = (Unit *)(edges + genome->count)};
  Wiring wiring;
  wiring.circuit = circuit;
  wiring.hidden_count = neat_list_hidden(genome, wiring.hidden);
  memset(wiring.visited, 0, (size_t)genome->outputs + (size_t)genome->hidden);
  sort_edges(&wiring, genome);
  for (int output = 1; output <= genome->outputs; output++) visit(&wiring, genome->inputs + output);
  return circuit;
}

double circuit_run(const Circuit *circuit, double *values) {
  double sum = 0;
  values[0] = 1;
  for (const Unit *unit = circuit->units; unit < circuit->units + circuit->count; unit++) {
    sum = 0;
    for (int i = unit->first; i < unit->end; i++)
      sum += circuit->edges[i].weight * values[circuit->edges[i].slot];
    values[unit->slot] = 1 / (1 + maths_exp(-NEAT_SLOPE * sum));
  }
  return sum;
}
