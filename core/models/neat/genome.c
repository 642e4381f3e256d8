#include "models/neat/genome.h"

#include <math.h>
#include <string.h>

int neat_find_node(const int *nodes, int count, int node) {
  int low = 0;
  while (low < count) {
    int middle = (low + count) / 2;
    if (nodes[middle] < node)
      low = middle + 1;
    else
      count = middle;
  }
  return low;
}

int neat_list_hidden(const NeatGenome *genome, int nodes[NEAT_MAX_HIDDEN]) {
  int count = 0;
  for (int end = 0; end < 2 * genome->count; end++) {
    int node = end % 2 ? genome->links[end / 2].to : genome->links[end / 2].from;
    if (node <= genome->inputs + genome->outputs) continue;
    int place = neat_find_node(nodes, count, node);
    if (place < count && nodes[place] == node) continue;
    if (count == NEAT_MAX_HIDDEN) return -1;
    memmove(nodes + place + 1, nodes + place, (size_t)(count++ - place) * sizeof *nodes);
    nodes[place] = node;
  }
  return count;
}

static const char *fault_of(const NeatGenome *genome, int index) {
  const NeatLink *link = &genome->links[index];
  if (link->from < 0) return "comes from no node";
  if (link->to <= genome->inputs) return "must go to an output or a hidden node";
  if (!(fabs(link->weight) <= NEAT_LIMIT)) return "must have a weight within 1e15 of 0";
  if (link->innovation <= (index ? link[-1].innovation : 0))
    return "must have a higher innovation number than the link before";
  return NULL;
}

bool neat_complete(NeatGenome *genome, Error *error) {
  for (int i = 0; i < genome->count; i++)
    if (fault_of(genome, i))
      return error_set(error, ERROR_MISUSE, "link %d %s", i + 1, fault_of(genome, i));
  int nodes[NEAT_MAX_HIDDEN];
  genome->hidden = neat_list_hidden(genome, nodes);
  return genome->hidden >= 0 ||
         error_set(error, ERROR_MISUSE, "a network has at most %d hidden nodes", NEAT_MAX_HIDDEN);
}

/* The link with this innovation number, if there is one. `next` moves on through the genome. */
static const NeatLink *match(const NeatGenome *genome, int innovation, int *next) {
  while (*next < genome->count && genome->links[*next].innovation < innovation) ++*next;
  if (*next == genome->count || genome->links[*next].innovation != innovation) return NULL;
  return &genome->links[*next];
}

double neat_distance(const NeatGenome *a, const NeatGenome *b, double per_weight) {
  int shared = 0;
  double difference = 0;
  for (int i = 0, next = 0; i < a->count; i++) {
    const NeatLink *other = match(b, a->links[i].innovation, &next);
    if (!other) continue;
    shared++;
    difference += fabs(a->links[i].weight - other->weight);
  }
  return a->count + b->count - 2 * shared + (shared ? per_weight * difference / shared : 0);
}

void neat_cross(NeatGenome *child, const NeatGenome *mate, Rng *rng) {
  const double stays_disabled = 0.75;
  for (int i = 0, next = 0; i < child->count; i++) {
    NeatLink *link = &child->links[i];
    const NeatLink *other = match(mate, link->innovation, &next);
    if (!other) continue;
    if (rng_below(rng, 2)) link->weight = other->weight;
    if (!link->enabled || !other->enabled) link->enabled = rng_float(rng) >= stays_disabled;
  }
}

void neat_perturb(NeatGenome *genome, NeatMutation how, Rng *rng) {
  for (NeatLink *link = genome->links; link < genome->links + genome->count; link++) {
    if (rng_float(rng) >= how.share) continue;
    double weight = rng_float(rng) < how.fresh ? 0 : link->weight;
    weight += how.spread * sqrt(3) * (2 * rng_float(rng) - 1);
    link->weight = fmax(-how.most, fmin(weight, how.most));
  }
}
