/* How a PUCT search ends a game that is won on points, and whose dead pieces may be disputed: one
 * that has the slot `count_by_forecast`. The model's ownership says which pieces are dead. A model
 * that has none holds them all to be alive.
 *
 * These functions ask the model about copies of the search's game, and fail as a search does.
 */
#pragma once

#include "search/puct_leaf.h"

/* Where the game `leaves_dead`, a move inside settled territory costs a point, which a model that
 * learned by area does not know. This excludes such moves at the root. */
bool puct_exclude_territory(const Search *search, const Puct *settings, Node *root);

/* Whether the side to play should give up and pass, if its search has found no hope: it is behind
 * at the count, and the board is settled. */
bool puct_is_settled_loss(const Search *search, const Puct *settings, bool *lost);

/* Whether passing could lose a game that playing on need not lose. `result` is the model's for the
 * side to play. */
bool puct_pass_is_risky(const Search *search, const Puct *settings, double result, bool *risky);

/* The pieces that `colour` claims are dead, in a game that may be over. It concedes its own only
 * where the game `leaves_dead`; otherwise it is for the opponent to capture them or to claim them.
 */
bool puct_claim_dead(const Search *search, const Evaluator *evaluator, Colour colour,
                     DeadClaim *claim);
