#include "search/guide.h"

#include <math.h>

/* The favourite's prior is a half plus this, and a hopeless move's a half less this. */
static const double SWAY = 0.3;

void guide_priors(const SharedStyle *guide, const GoPosition *position, const MonteCarlo *settings,
                  Choice *choices, int count) {
  Opinion opinion;
  uint32_t odds[GO_MAX_POINTS], by_point[GO_SLOTS] = {0}, most = 1;
  shared_consider(guide, position, &opinion);
  uint32_t total = shared_odds(&opinion, settings->temperature, odds);
  for (int i = 0; i < opinion.survey.count; i++) {
    by_point[opinion.survey.candidates[i].point] = odds[i];
    most = odds[i] > most ? odds[i] : most;
  }
  if (total == 0) total = by_point[GO_PASS] = 1;
  for (Choice *choice = choices; choice < choices + count; choice++) {
    double own = by_point[choice->move];
    choice->share = (float)(own / total);
    choice->prior = (float)(0.5 + SWAY * (2 * sqrt(sqrt(own / most)) - 1));
    choice->prior_weight = (float)settings->prior_weight;
  }
}

/* It is, if the game is decided, or if the second choice would need most of what is left to catch
 * up. */
bool guide_is_content(const Choice *choices, int count, double done, double wanted) {
  const Choice *best = choices;
  double second = 0;
  for (const Choice *choice = choices + 1; choice < choices + count; choice++) {
    second = fmax(second, fmin(choice->visits, best->visits));
    if (choice->visits > best->visits) best = choice;
  }
  bool decided = best->wins > 0.95 * best->visits || best->wins < 0.02 * best->visits;
  return (decided && 8 * done >= wanted) || best->visits - second > (wanted - done) / 2;
}
