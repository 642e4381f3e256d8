/* A linear evaluation of a Go position, for alpha-beta and for tuning: a weighted sum of a few
 * counts. The caller applies the weights. */
#pragma once

#include "games/go/board.h"

enum { GO_TERMS = 5 };

/* Each term's name and default weight. The terms count, for a side:
 * - stones: its stones on the board;
 * - liberties: the empty points next to any of them;
 * - eyes: its single-point eyes;
 * - off_edge: its stones that are not on the first line;
 * - atari: the opposing stones that it can capture, if it is to play. */
extern const Feature go_evaluation_terms[GO_TERMS];

/* Sets each term to the count for `colour`, the side to play, less the count for its opponent. */
void go_measure(const GoBoard *board, Colour colour, double amounts[GO_TERMS]);
