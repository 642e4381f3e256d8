#include "search/priors.h"

#include <math.h>

#include "base/maths.h"
#include "base/softmax.h"

/* The hook's least value, or none, gives a win rate of 0.1, and its greatest gives 0.9. */
static bool priors_from_hook(const Search *search, const MonteCarlo *settings, Choice *choices,
                             int count) {
  double values[GAME_MAX_CHOICES], least = INFINITY, most = -INFINITY;
  for (int i = 0; i < count; i++) values[i] = NAN;
  if (!search->hooks.prior(search->hooks.host, choices, count, values)) return false;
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

static void priors_from_game(const Playout *playout, Choice *choices, int count) {
  for (int i = 0; i < count; i++) {
    Prior prior = playout->own->prior(playout->state, choices[i].move);
    choices[i].prior = prior.win_rate;
    choices[i].prior_weight = prior.weight;
  }
}

bool priors_set(const Playout *playout, const MonteCarlo *settings, Choice *choices, int count,
                Buffer *scratch) {
  const Search *search = playout->search;
  if (search->hooks.prior) return priors_from_hook(search, settings, choices, count);
  if (settings->kind != MC_UCT) return true;
  if (search->policy_model) return priors_from_policy(search, settings, choices, count, scratch);
  if (playout->own && settings->game_priors) priors_from_game(playout, choices, count);
  return true;
}
