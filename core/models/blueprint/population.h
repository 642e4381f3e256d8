/* A population of neurons and the blueprints that share them (Moriarty and Miikkulainen's SANE, as
 * in Zela 2013, chapter 5).
 *
 * A neuron is `links` (label, weight) pairs. A label below `inputs` connects from that input, and
 * any other to output `label - inputs`. A blueprint refers to its neurons by index, so changing a
 * neuron changes every blueprint that has it. local/model.h says what a local neuron's outputs are.
 *
 * A population is one block of the caller's memory, and needs no release.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/error.h"
#include "base/option.h"

enum {
  NET_MAX_INPUTS = 1024,
  NET_MAX_OUTPUTS = 1024,
  NET_MAX_LINKS = NET_MAX_INPUTS + 2,
  NET_MAX_HIDDEN = 1024,
  NET_MAX_NEURONS = 10000000,
  NET_MAX_BLUEPRINTS = 1000000,
};

/* What neurons see. All but the first are local: the same neurons score each move in turn. */
typedef enum {
  SEES_BOARD,    /* the game's inputs, with an output for each move */
  SEES_RINGS,    /* in Go, what surrounds the point */
  SEES_FEATURES, /* in Go, the move's features and the 20 nearest points */
  SEES_RESULT,   /* in any other game, its inputs after the move */
  SEES_FILE,     /* what a user's code says of the move */
} Sight;

typedef struct {
  int inputs, outputs;
  int neurons, links;
  int blueprints, min_size, max_size; /* sizes count a blueprint's references */
  Sight sees;
  bool linear; /* if not, the neurons are the thesis's, with a sigmoid */
} PopulationShape;

/* ancestry.h explains these two. */
typedef struct {
  int64_t id, parents[2], generation, made_by;
} Origin;

typedef struct {
  int64_t next_id, first_newborn, generation;
} Lineage;

typedef struct {
  PopulationShape shape;
  Lineage *lineage;    /* this and the next two are one run of ancestry_words 64-bit words */
  Origin *origins;     /* per neuron, and then per blueprint */
  uint64_t *marks;     /* neurons x mark_words: a bit for each link that came from an immigrant */
  double *fitness;     /* per blueprint; NaN if it has none */
  float *weights;      /* neurons x links, all finite */
  int32_t *references; /* blueprints x max_size */
  int32_t *sizes;      /* per blueprint */
  uint16_t *labels;    /* neurons x links */
} Population;

/* The shape's fields, in the order in which they are stored. The defaults are Zela's, and the two
 * fields that have none come from the game. */
extern const Option population_shape_fields[];

/* The other two, which are not in a population's bytes. */
extern const Option population_kind_fields[];

bool population_check_shape(const PopulationShape *shape, Error *error);

static inline int mark_words(const PopulationShape *shape) { return (shape->links + 63) / 64; }

size_t ancestry_words(const PopulationShape *shape);

size_t population_bytes(const PopulationShape *shape);

/* Lays out a valid population of zeros, with no fitness and no ancestry, in population_bytes of
 * `memory`. */
Population *population_init(void *memory, const PopulationShape *shape);

/* Makes a copy of `source` in population_bytes of `memory`. */
Population *population_clone(void *memory, const Population *source);

static inline uint16_t *neuron_labels(const Population *population, int neuron) {
  return population->labels + (size_t)neuron * (size_t)population->shape.links;
}

static inline float *neuron_weights(const Population *population, int neuron) {
  return population->weights + (size_t)neuron * (size_t)population->shape.links;
}

static inline int32_t *blueprint_references(const Population *population, int blueprint) {
  return population->references + (size_t)blueprint * (size_t)population->shape.max_size;
}

static inline uint64_t *neuron_marks(const Population *population, int neuron) {
  return population->marks + (size_t)neuron * (size_t)mark_words(&population->shape);
}

static inline Origin *blueprint_origin(const Population *population, int blueprint) {
  return population->origins + population->shape.neurons + blueprint;
}

/* The nearest weight that a genome can hold. `value` must not be NaN. */
float population_weight(double value);

/* These copy within a population or between two of a kind. References are copied as they stand. */
void population_copy_neuron(Population *target, int to, const Population *source, int from);
void population_copy_blueprint(Population *target, int to, const Population *source, int from);

/* The shape that holds one blueprint and a private copy of each neuron it refers to. */
PopulationShape population_shape_of_one(const Population *population, int blueprint);

/* Fills `single`, which has that shape. */
void population_extract(Population *single, const Population *population, int blueprint);
