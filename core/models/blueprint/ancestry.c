#include "models/blueprint/ancestry.h"

const char *const operator_names[OPERATOR_COUNT + 1] = {
    "unknown", "initial", "crossover", "mutation", "immigration", "set", "vote"};

static int individuals(const Population *population) {
  return population->shape.neurons + population->shape.blueprints;
}

void ancestry_begin(Population *population, int64_t first_id, int64_t generation,
                    Operator made_by) {
  *population->lineage = (Lineage){first_id, INT64_MAX, generation};
  for (int i = 0; i < individuals(population); i++)
    population->origins[i] = ancestry_birth(population, made_by, 0, 0);
  for (int n = 0; n < population->shape.neurons; n++) ancestry_mark_links(population, n, false);
}

void ancestry_set_generation(Population *population, int64_t generation) {
  population->lineage->generation = generation;
  population->lineage->first_newborn = population->lineage->next_id;
}

Origin ancestry_birth(Population *population, Operator made_by, int64_t mother, int64_t father) {
  Lineage *lineage = population->lineage;
  lineage->next_id += 2;
  return (Origin){lineage->next_id - 2, {mother, father}, lineage->generation, made_by};
}

void ancestry_change(Population *population, Origin *origin, Operator made_by) {
  const Lineage *lineage = population->lineage;
  if (origin->id < lineage->first_newborn || origin->generation != lineage->generation)
    *origin = ancestry_birth(population, made_by, made_by == OPERATOR_MUTATION ? origin->id : 0, 0);
}

/* The bits of one word that stand for the first `links` links. */
static uint64_t first_links(int word, int links) {
  int bits = links - 64 * word;
  if (bits <= 0) return 0;
  return bits >= 64 ? UINT64_MAX : (UINT64_C(1) << bits) - 1;
}

void ancestry_mark_links(Population *population, int neuron, bool immigrant) {
  for (int word = 0; word < mark_words(&population->shape); word++)
    neuron_marks(population, neuron)[word] =
        first_links(word, immigrant ? population->shape.links : 0);
}

void ancestry_cross_links(Population *population, const int parents[2], const int children[2],
                          int cut) {
  for (int word = 0; word < mark_words(&population->shape); word++) {
    const uint64_t head = first_links(word, cut),
                   marks[2] = {neuron_marks(population, parents[0])[word],
                               neuron_marks(population, parents[1])[word]};
    for (int i = 0; i < 2; i++)
      neuron_marks(population, children[i])[word] = (marks[i] & head) | (marks[!i] & ~head);
  }
}

double ancestry_immigrant_share(const Population *population, int neuron) {
  int count = 0;
  for (int word = 0; word < mark_words(&population->shape); word++)
    count += __builtin_popcountll(neuron_marks(population, neuron)[word]);
  return (double)count / population->shape.links;
}

static bool is_count(int64_t number) { return number >= 0 && number < INT64_C(1) << 53; }

bool ancestry_is_sound(const Population *population) {
  for (const Origin *origin = population->origins;
       origin < population->origins + individuals(population); origin++)
    if (origin->made_by < 0 || origin->made_by >= OPERATOR_COUNT || !is_count(origin->generation))
      return false;
  return is_count(population->lineage->next_id) && is_count(population->lineage->generation);
}
