/* A shared-weight network as the guide of a tree search in Go. It says which moves deserve the
 * playouts, and the search stops early when more of them are unlikely to matter. */
#pragma once

#include "search/sampling.h"

/* Sets each choice's share of the guide's belief, and the prior that follows from it. */
void guide_priors(const SharedStyle *guide, const GoPosition *position, const MonteCarlo *settings,
                  Choice *choices, int count);

/* Whether the root's choices are settled after `done` of the `wanted` playouts. */
bool guide_is_content(const Choice *choices, int count, double done, double wanted);
