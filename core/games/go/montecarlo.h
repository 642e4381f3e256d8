/* What Go knows about its own Monte-Carlo search. Playouts run on a bare board, the priors are
 * those of heuristics.h, and ending.h says when to pass. */
#pragma once

#include "base/playouts.h"

extern const GamePlayouts go_playouts;
