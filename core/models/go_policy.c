#include "models/go_policy.h"

#include <stdlib.h>

#include "base/softmax.h"

void go_policy_look(GoPolicy *policy, const GoPosition *position, unsigned senses, bool lazy) {
  const GoStatus *status = &position->status;
  policy->view = (GoView){&position->board, status->to_play, status->last, (int)position->rules.komi, senses, lazy};
  go_extract_features(&policy->view, &policy->features);
}

static int32_t masked(const GoPolicy *policy, int i, int32_t logit) {
  return policy->features.candidates[i].optional & (logit <= 0) ? GO_POLICY_MASKED : logit;
}

void go_policy_list(const GoPolicy *policy, double one, Prediction *prediction) {
  int listed = 0;
  for (int i = 0; i < policy->features.count; i++) {
    prediction->moves[listed] = policy->features.candidates[i].point;
    prediction->scores[listed] = policy->logits[i] / one;
    listed += masked(policy, i, policy->logits[i]) != GO_POLICY_MASKED;
  }
  prediction->count = listed;
}

/* What a move's logit gains if the ladder that has not been read captures it. */
static int if_laddered(const GoPolicy *policy, int i) {
  if (!policy->view.lazy) return 0;
  return policy->risks[policy->features.unread_risks[policy->features.candidates[i].slot]];
}

/* Every move starts with the better of the two logits that it may have. Its ladder is read only if
 * that makes it the best. */
Move go_policy_choose(GoPolicy *policy, const GoPosition *position, double temperature, int one,
                      Rng *rng) {
  GoFeatures *features = &policy->features;
  int32_t *logits = policy->logits;
  for (int i = 0; i < features->count; i++) {
    int gain = if_laddered(policy, i);
    logits[i] = masked(policy, i, logits[i] + (gain > 0 ? gain : 0));
  }
  for (;;) {
    int i = go_policy_sample(logits, features->count, temperature, one, rng);
    if (i < 0) return GO_PASS;
    Move point = features->candidates[i].point;
    int gain = if_laddered(policy, i);
    features->unread_risks[features->candidates[i].slot] = 0;
    if (gain != 0 && go_is_laddered(&policy->view, point) != (gain > 0))
      logits[i] = masked(policy, i, logits[i] - abs(gain));
    else if (go_position_refusal(position, point, position->status.to_play))
      logits[i] = GO_POLICY_MASKED;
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
int go_policy_sample(const int32_t *logits, int count, double temperature, int one, Rng *rng) {
  int32_t best = GO_POLICY_MASKED;
  for (int i = 0; i < count; i++) best = logits[i] > best ? logits[i] : best;
  if (best == GO_POLICY_MASKED) return -1;

  uint32_t odds[GO_MAX_POINTS], total = 0;
  if (temperature > 0) {
    float rate = softmax_rate(temperature, one);
    for (int i = 0; i < count; i++)
      odds[i] = logits[i] == GO_POLICY_MASKED ? 0 : softmax_odds((float)best - (float)logits[i], rate);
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
