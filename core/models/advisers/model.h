/* Blackman's (2003, 3.8) player, behind the model interface: the summation network over a panel of
 * advisers. It plays Go on any board.
 *
 * Advisers may be users' code, which the core cannot run. So the caller asks them first, and points
 * the Evaluator's `inputs` at an Advice. A move's score is its share of the network's output.
 */
#pragma once

#include "models/advisers/summation.h"

/* Example i holds what the panel said of position i of the batch. */
typedef struct {
  Panel panel;
  Examples examples;
} Advice;
