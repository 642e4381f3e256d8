/* Priors for the choices of a tree search. They come from one of three sources: a user's hook, a
 * model's policy, or the game's own heuristics. */
#pragma once

#include "search/playout.h"
#include "search/settings.h"

/* Sets the priors of the choices in the game's present position, from the first of those sources
 * that the search has. Without any, they stay as they are. */
bool priors_set(const Playout *playout, const MonteCarlo *settings, Choice *choices, int count,
                Buffer *scratch);
