#include "learn/loss.h"

#include "base/maths.h"
#include "base/softmax.h"
#include "learn/episode.h"

/* Targets stop short of certainty. Otherwise the weights would grow without end to approach it. */
static const float CERTAINTY = 0.98F;

/* A move that the model does not list gets no share. */
static double find_policy_slopes(const Target *target, const Prediction *prediction,
                                 double *slopes) {
  float wanted[GAME_MAX_CHOICES] = {0}, probabilities[GAME_MAX_CHOICES], total = 0;
  size_t end = episode_next_move(target->episode, target->at);
  for (size_t at = target->at + 2; at < end; at += 2) {
    unsigned move = episode_word(target->episode, at);
    int i = 0;
    while (i < prediction->count && prediction->moves[i] != move) i++;
    if (i == prediction->count) continue;
    wanted[i] += (float)episode_word(target->episode, at + 1);
    total += (float)episode_word(target->episode, at + 1);
  }

  softmax_of(prediction->scores, prediction->count, probabilities);
  double loss = 0;
  for (int i = 0; i < prediction->count; i++) {
    slopes[i] = total > 0 ? probabilities[i] - wanted[i] / total : 0;
    if (wanted[i] > 0) loss -= wanted[i] / total * maths_log(probabilities[i]);
  }
  return loss;
}

void loss_find_slopes(const Target *target, Colour to_play, LossWeights weights,
                      const Prediction *prediction, Prediction *slopes, Losses *losses) {
  losses->policy += find_policy_slopes(target, prediction, slopes->scores);

  float result = to_play == BLACK ? target->result : -target->result;
  float miss = maths_tanh((float)prediction->value) - CERTAINTY * result;
  slopes->value = weights.value_weight * miss;
  losses->value += miss * miss;

  slopes->lead = 0;
  if (prediction->cells == 0) return;
  float squares = 0, weight = (float)weights.ownership_weight / (float)prediction->cells;
  for (int cell = 0; cell < prediction->cells; cell++) {
    Colour owner = episode_owner(target->episode, cell, to_play);
    float owned = (float)((owner == to_play) - (owner == opponent_of(to_play)));
    miss = maths_tanh(prediction->ownership[cell]) - CERTAINTY * owned;
    slopes->ownership[cell] = weight * miss;
    squares += miss * miss;
  }
  losses->ownership += squares / (float)prediction->cells;
}
