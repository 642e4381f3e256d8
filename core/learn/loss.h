/* AlphaZero's loss for one position (Silver and others 2018), with Wu's (2019) term for ownership.
 * Each term is a cross-entropy, so each slope is a prediction less its target. */
#pragma once

#include "models/model.h"

/* What is to be learned about a position: a place in an episode (episode.h), and a value. */
typedef struct {
  const uint8_t *episode;
  size_t at;    /* the index of the first word of the move that was played there */
  float result; /* the expected result for Black, from -1 to 1 */
} Target;

typedef struct {
  double value_weight, ownership_weight; /* beside a weight of 1 for the policy */
} LossWeights;

/* For people to watch: the policy's cross-entropy, and the other two heads' squared errors. */
typedef struct {
  double policy, value, ownership;
} Losses;

/* Sets the slopes, and adds to `losses`. */
void loss_find_slopes(const Target *target, Colour to_play, LossWeights weights,
                      const Prediction *prediction, Prediction *slopes, Losses *losses);
