/* Blackman's (2003, 3.8) player, behind the model interface: the summation network over a panel of
 * advisers. It plays Go on any board.
 *
 * Advisers may be users' code, which the core cannot run. So the caller asks them first, and points
 * the Evaluator's `inputs` at an Advice. A move's score is its share of the network's output.
 */
#pragma once

#include "models/advisers/summation.h"

/* Its one example holds what the panel said of the position. */
typedef struct {
  Panel panel;
  Examples examples;
} Advice;
