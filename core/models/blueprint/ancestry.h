/* Where a population's neurons and blueprints come from. Each has an Origin, which follows it when
 * it is ranked, copied or swapped. An operator that changes one makes a new individual, unless it
 * changes one that the same generation has just made. No player depends on any of this. */
#pragma once

#include "models/blueprint/population.h"

typedef enum {
  OPERATOR_UNKNOWN, /* it was stored without its origin */
  OPERATOR_INITIAL,
  OPERATOR_CROSSOVER,
  OPERATOR_MUTATION,
  OPERATOR_IMMIGRATION,
  OPERATOR_SET, /* the caller gave its labels, or its neurons */
  OPERATOR_VOTE,
  OPERATOR_COUNT,
} Operator;

/* It ends with NULL. */
extern const char *const operator_names[OPERATOR_COUNT + 1];

/* Forgets the past: all that the population holds was made now, by this operator. Its identities
 * will be every other number from `first_id`, so two populations can exchange neurons. */
void ancestry_begin(Population *population, int64_t first_id, int64_t generation, Operator made_by);

/* What is made from now on is of this generation. */
void ancestry_set_generation(Population *population, int64_t generation);

/* The origin of a new individual. A parent of 0 is none. */
Origin ancestry_birth(Population *population, Operator made_by, int64_t mother, int64_t father);

/* Notes that an operator has changed an individual in place. */
void ancestry_change(Population *population, Origin *origin, Operator made_by);

/* Marks all of a neuron's links as an immigrant's, or none. */
void ancestry_mark_links(Population *population, int neuron, bool immigrant);

/* The marks follow the links through a crossover that gives each child `cut` of one parent's. */
void ancestry_cross_links(Population *population, const int parents[2], const int children[2],
                          int cut);

/* The share of a neuron's links that have come down from immigrants. */
double ancestry_immigrant_share(const Population *population, int neuron);

/* False if origins that have been read from a file cannot be right. */
bool ancestry_is_sound(const Population *population);
