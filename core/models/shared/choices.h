/* How a network that scores Go's candidate moves from their features plays. It never fills an eye.
 * It makes an optional move only if its logit is above 0. And it passes when no move is left, or
 * when the opponent has passed and it leads with all stones counted as alive. */
#pragma once

#include "games/go/features/features.h"
#include "games/go/game.h"
#include "models/model.h"

/* The logit of a candidate that is not to be played. */
#define GO_CHOICE_MASKED INT32_MIN

typedef struct {
  GoView view;
  GoFeatures features;
  /* The network sets the rest. After a lazy look, `risks` has what each value of FEATURE_RISK adds
   * to a logit. */
  int32_t logits[GO_MAX_POINTS];
  const int16_t *risks;
} GoChoices;

/* Extracts the features. Only go_choices_choose, at a temperature of 0, may follow a lazy look. */
void go_choices_look(GoChoices *choices, const GoPosition *position, unsigned senses, bool lazy);

/* In these two, a logit of 1 is `one`. */
void go_choices_list(const GoChoices *choices, double one, Prediction *prediction);
Move go_choices_choose(GoChoices *choices, const GoPosition *position, double temperature, int one,
                       Rng *rng);

/* If so, there is no need to look. */
bool go_wins_by_passing(const GoPosition *position);

/* Draws a candidate from the softmax of the logits, or at a temperature of 0 from the best. Returns
 * its index, or -1 if all are masked. */
int go_choices_sample(const int32_t *logits, int count, double temperature, int one, Rng *rng);
