#include "search/choices.h"

#include <math.h>

#include "base/maths.h"
#include "base/softmax.h"

/* The hook's least value, or none, gives a win rate of 0.1, and its greatest gives 0.9. */
static bool priors_from_hook(const Search *search, const MonteCarlo *settings, Choice *choices,
                             int count) {
  double values[GAME_MAX_CHOICES], least = INFINITY, most = -INFINITY;
  for (int i = 0; i < count; i++) values[i] = NAN;
  if (!search_ask(search, &(HookCall){HOOK_PRIOR, choices, count, .values = values})) return false;
  for (int i = 0; i < count; i++) {
    least = fmin(least, values[i]);
    most = fmax(most, values[i]);
  }
  if (most < least) return true; /* the hook gave no value at all */
  double scale = maths_safe_scale(fmax(fabs(least), fabs(most)));
  double range = most * scale - least * scale;
  for (int i = 0; i < count; i++) {
    double share = range > 0 ? (values[i] * scale - least * scale) / range : 1;
    choices[i].prior = (float)(isnan(values[i]) ? 0.1 : 0.1 + 0.8 * share);
    choices[i].prior_weight = (float)settings->prior_weight;
  }
  return true;
}

/* The policy gives each choice its probability, for PUCT, and also a prior win rate. That is a half
 * plus SPREAD for the likeliest move, and a half less SPREAD for a move that has no chance. */
static bool priors_from_policy(const Search *search, const MonteCarlo *settings, Choice *choices,
                               int count, Buffer *scratch) {
  static const double SPREAD = 0.3;
  GameInfo info = search->game->type->info(search->game);
  Prediction policy;
  if (!evaluator_predict(search->policy_model, search->game, &policy, search->error)) return false;
  if (policy.count == 0 && info.can_pass) {
    policy.moves[0] = info.pass;
    policy.scores[policy.count++] = 0;
  }

  double best = best_score(policy.scores, policy.count);
  uint32_t *odds = buffer_recycle(scratch, (size_t)info.move_range * sizeof *odds), total = 0;
  if (!odds) return error_no_memory(search->error);
  for (int i = 0; i < count; i++) odds[choices[i].move] = 0;
  float rate = softmax_rate(settings->temperature, 1);
  for (int i = 0; i < policy.count; i++) {
    odds[policy.moves[i]] = softmax_odds((float)(best - policy.scores[i]), rate);
    total += odds[policy.moves[i]];
  }
  if (total == 0) return true;

  for (Choice *choice = choices; choice < choices + count; choice++) {
    double own = odds[choice->move];
    choice->probability = (float)(own / total);
    choice->prior = (float)(0.5 + SPREAD * (2 * sqrt(sqrt(own / (1 << SOFTMAX_BITS))) - 1));
    choice->prior_weight = (float)settings->prior_weight;
  }
  return true;
}

bool choices_set_priors(const Playout *playout, const MonteCarlo *settings, Choice *choices,
                        int count, Buffer *scratch) {
  const Search *search = playout->search;
  if (search->hooks.has[HOOK_PRIOR]) return priors_from_hook(search, settings, choices, count);
  if (settings->kind != MC_UCT) return true;
  if (search->policy_model) return priors_from_policy(search, settings, choices, count, scratch);
  for (int i = 0; i < count && playout->own && settings->game_priors; i++)
    playout->own->set_prior(playout->state, &choices[i]);
  return true;
}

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
  if (settings->kind == MC_UCT && !search->hooks.has[HOOK_VALUE]) {
    double exploration = exploration_of(settings, total);
    for (int i = 0; i < count; i++) values[i] = uct_value(&choices[i], settings->rave, exploration);
    if (!search->policy_model || settings->bias <= 0) return true;
    double puct = settings->bias * sqrt(total + 1);
    for (int i = 0; i < count; i++)
      values[i] += puct * choices[i].probability / (1 + choices[i].visits);
    return true;
  }
  for (int i = 0; i < count; i++) {
    if (!search->hooks.has[HOOK_VALUE])
      values[i] = flat_value(settings, &choices[i]);
    else if (choices[i].visits <= 0) /* so that no formula has to divide by 0 */
      values[i] = samples_equally(settings) ? -INFINITY : INFINITY;
    else if (!search_ask(search, &(HookCall){HOOK_VALUE, &choices[i], .number = total,
                                             .values = &values[i]}))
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
  if (search->hooks.has[HOOK_SELECT])
    return search_ask(search, &(HookCall){HOOK_SELECT, choices, count, .chosen = index});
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
  return !search->hooks.has[HOOK_BEST] ||
         search_ask(search, &(HookCall){HOOK_BEST, choices, count, .chosen = index});
}
