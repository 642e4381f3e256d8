/* Gumbel AlphaZero's search (Danihelka, Guez, Schrittwieser and Silver 2022), which improves a
 * model's policy with very few simulations. It is for self-play; puct.h is for playing well.
 *
 * At the root it samples a few moves without replacement, and shares the simulations among them by
 * sequential halving. Below the root it follows the improved policy deterministically. The model
 * must have a value and logits. What the search maximises, the utility, is the expected result plus
 * a little for each point of the lead.
 *
 * One tree follows one game, on one thread. What it has learned below the move that is played is
 * kept for the next search.
 */
#pragma once

#include "search/search.h"

/* self_play_options (learn/self_play.h) describes these. */
typedef struct {
  int simulations, considered;
  double value_scale, lead_weight, doubt;
  /* With `proofs`, a result that is certain replaces the mean of the values below a move (Winands,
   * Bjornsson and Saito 2008). */
  bool proofs, look_ahead;
} Gumbel;

/* Zeroed, it is empty. Its owner releases it. */
typedef struct {
  Buffer nodes, spare;
} GumbelTree;

typedef struct {
  Move move;
  double value; /* the expected result for Black, from -1 to 1 */
  int count;    /* the improved policy */
  Move moves[GAME_MAX_CHOICES];
  float probabilities[GAME_MAX_CHOICES];
} GumbelResult;

/* These two use the search's game, stream, policy_model and error. The first gives the model's own
 * policy and favourite move, with no simulation. */
bool gumbel_glance(GumbelTree *tree, const Search *search, const Gumbel *settings,
                   GumbelResult *result);
bool gumbel_search(GumbelTree *tree, const Search *search, const Gumbel *settings,
                   GumbelResult *result);

/* Follows a move that has been played. False if memory is short. */
bool gumbel_advance(GumbelTree *tree, Move move);

static inline void gumbel_clear(GumbelTree *tree) { tree->nodes.length = 0; }
void gumbel_release(GumbelTree *tree);
