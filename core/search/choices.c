#include "search/choices.h"

#include <math.h>

#include "base/maths.h"

static double rate(double wins, double visits) { return visits > 0 ? wins / visits : 0; }

/* UCT, with the prior counted as playouts, and RAVE. `exploration` is c x sqrt(ln N), which is the
 * same for all the choices. */
static inline double uct_value(const Choice *choice, double rave, double exploration) {
  double visits = choice->visits + choice->prior_weight, amaf = rave > 0 ? choice->amaf_visits : 0;
  if (visits <= 0) return INFINITY;
  double value = (choice->wins + choice->prior * choice->prior_weight) / visits;
  /* AMAF's weight is amaf / (amaf + visits + amaf x visits / rave). */
  if (amaf > 0)
    value += (choice->amaf_wins - amaf * value) / (amaf + visits + amaf * visits / rave);
  return exploration > 0 ? value + exploration / sqrt(visits) : value;
}

static double exploration_of(const MonteCarlo *settings, double total) {
  return settings->c > 0 && total > 1 ? settings->c * sqrt(maths_log(total)) : 0;
}

static double flat_value(const MonteCarlo *settings, const Choice *choice) {
  double w = rate(choice->wins, choice->visits), n = choice->visits;
  switch (settings->kind) {
  case MC_AMAF:
    return settings->alpha * rate(choice->amaf_wins, choice->amaf_visits) +
           (1 - settings->alpha) * w;
  case MC_UCB:
    return n > 0 ? w + settings->c * sqrt(fabs(w * (1 - w)) / n) + 1 / sqrt(n) : INFINITY;
  default: return w;
  }
}

static bool samples_equally(const MonteCarlo *settings) { return settings->kind <= MC_AMAF; }

static bool find_values(const Search *search, const MonteCarlo *settings, const Choice *choices,
                        int count, double *values) {
  double total = 0;
  for (int i = 0; i < count; i++) total += choices[i].visits;
  if (settings->kind == MC_UCT && !search->hooks.value) {
    double exploration = exploration_of(settings, total);
    for (int i = 0; i < count; i++) values[i] = uct_value(&choices[i], settings->rave, exploration);
    if (!search->policy_model || settings->bias <= 0) return true;
    double puct = settings->bias * sqrt(total + 1);
    for (int i = 0; i < count; i++)
      values[i] += puct * choices[i].probability / (1 + choices[i].visits);
    return true;
  }
  for (int i = 0; i < count; i++) {
    if (!search->hooks.value)
      values[i] = flat_value(settings, &choices[i]);
    else if (choices[i].visits <= 0) /* so that no formula has to divide by 0 */
      values[i] = samples_equally(settings) ? -INFINITY : INFINITY;
    else if (!search->hooks.value(search->hooks.host, &choices[i], total, &values[i]))
      return false;
  }
  return true;
}

/* The first of the greatest. Choices are shuffled, so that is a random one. */
static int greatest(const double *values, int count) {
  int best = 0;
  for (int i = 1; i < count; i++)
    if (values[i] > values[best]) best = i;
  return best;
}

bool choices_select(const Search *search, const MonteCarlo *settings, const Choice *choices,
                    int count, int *index) {
  if (search->hooks.select) return search->hooks.select(search->hooks.host, choices, count, index);
  double values[GAME_MAX_CHOICES];
  if (samples_equally(settings))
    for (int i = 0; i < count; i++) values[i] = -choices[i].visits;
  else if (!find_values(search, settings, choices, count, values))
    return false;
  *index = greatest(values, count);
  return true;
}

bool choices_best(const Search *search, const MonteCarlo *settings, const Choice *choices,
                  int count, int *index, double *values) {
  if (!samples_equally(settings))
    for (int i = 0; i < count; i++) values[i] = choices[i].visits;
  else if (!find_values(search, settings, choices, count, values))
    return false;
  *index = greatest(values, count);
  for (int i = 0; i < count; i++)
    if (values[i] == values[*index] && choices[i].wins > choices[*index].wins) *index = i;
  return !search->hooks.best || search->hooks.best(search->hooks.host, choices, count, index);
}
