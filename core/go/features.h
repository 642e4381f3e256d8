/* A plain evaluation of a Go position, for alpha-beta and for tuning. */
#pragma once

#include "go/board.h"

enum { GO_FEATURES = 5 };

extern const Feature go_features[GO_FEATURES];

/* The amount of each: `colour`'s less its opponent's. */
void go_measure(const GoBoard *board, Colour colour, double amounts[GO_FEATURES]);
