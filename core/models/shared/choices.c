#include "models/shared/choices.h"

#include <stdlib.h>

#include "base/softmax.h"

void go_choices_look(GoChoices *choices, const GoPosition *position, unsigned senses, bool lazy) {
  const GoStatus *status = &position->status;
  choices->view = (GoView){&position->board,          status->to_play, status->last,
                           (int)position->rules.komi, senses,          lazy};
  go_extract_features(&choices->view, &choices->features);
}

static int32_t masked(const GoChoices *choices, int i, int32_t logit) {
  return (choices->features.candidates[i].optional & (logit <= 0)) ? GO_CHOICE_MASKED : logit;
}

void go_choices_list(const GoChoices *choices, double one, Prediction *prediction) {
  int listed = 0;
  for (int i = 0; i < choices->features.count; i++) {
    prediction->moves[listed] = choices->features.candidates[i].point;
    prediction->scores[listed] = choices->logits[i] / one;
    listed += masked(choices, i, choices->logits[i]) != GO_CHOICE_MASKED;
  }
  prediction->count = listed;
}

/* What a move's logit gains if the ladder that has not been read captures it. */
static int if_laddered(const GoChoices *choices, int i) {
  if (!choices->view.lazy) return 0;
  return choices->risks[choices->features.unread_risks[choices->features.candidates[i].slot]];
}

/* Every move starts with the better of the two logits that it may have. Its ladder is read only if
 * that makes it the best. */
Move go_choices_choose(GoChoices *choices, const GoPosition *position, double temperature, int one,
                       Rng *rng) {
  GoFeatures *features = &choices->features;
  int32_t *logits = choices->logits;
  for (int i = 0; i < features->count; i++) {
    int gain = if_laddered(choices, i);
    logits[i] = masked(choices, i, logits[i] + (gain > 0 ? gain : 0));
  }
  for (;;) {
    int i = go_choices_sample(logits, features->count, temperature, one, rng);
    if (i < 0) return GO_PASS;
    Move point = features->candidates[i].point;
    int gain = if_laddered(choices, i);
    features->unread_risks[features->candidates[i].slot] = 0;
    if (gain != 0 && go_is_laddered(&choices->view, point) != (gain > 0))
      logits[i] = masked(choices, i, logits[i] - abs(gain));
    else if (go_position_refusal(position, point, position->status.to_play))
      logits[i] = GO_CHOICE_MASKED;
    else
      return point;
  }
}

bool go_wins_by_passing(const GoPosition *position) {
  double points[2];
  if (position->status.passes == 0) return false;
  go_score(&position->rules, &position->board, position->status.prisoners, points);
  return leader_of(points) == position->status.to_play;
}

/* The loops have no branches, so that they are vectorised. */
int go_choices_sample(const int32_t *logits, int count, double temperature, int one, Rng *rng) {
  int32_t best = GO_CHOICE_MASKED;
  for (int i = 0; i < count; i++) best = logits[i] > best ? logits[i] : best;
  if (best == GO_CHOICE_MASKED) return -1;

  uint32_t odds[GO_MAX_POINTS], total = 0;
  if (temperature > 0) {
    float rate = softmax_rate(temperature, one);
    for (int i = 0; i < count; i++)
      odds[i] =
          logits[i] == GO_CHOICE_MASKED ? 0 : softmax_odds((float)best - (float)logits[i], rate);
  } else {
    for (int i = 0; i < count; i++) odds[i] = logits[i] == best;
  }
  for (int i = 0; i < count; i++) total += odds[i];

  int index = 0;
  uint32_t target = (uint32_t)rng_below(rng, (int)total), sum = 0;
  for (int i = 0; i < count; i++) {
    sum += odds[i];
    index += sum <= target;
  }
  return index;
}
