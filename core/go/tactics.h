/* Facts about chains and moves that agents reason with. Nothing here knows of ko. */
#pragma once

#include "go/set.h"

/* These add to a set, for the chain through `stone`, and return how many points were new to it. */
int go_chain_stones(const GoBoard *board, int stone, GoSet *stones);
int go_chain_liberties(const GoBoard *board, int stone, GoSet *liberties);

/* The last liberty of the chain through `stone`, or GO_NOWHERE if it is not in atari. */
int go_only_liberty(const GoBoard *board, int stone);

/* Adds the chains of `victim` whose last liberty is the empty `point`, and counts their stones. */
int go_doomed_stones(const GoBoard *board, int point, Colour victim, GoSet *stones);

/* Sets, for each empty point, the liberties that a stone of `colour` there and its chain would
 * have, after any capture. */
void go_liberties_after(const GoBoard *board, Colour colour, int counts[GO_MAX_POINTS]);

/* Whether that number, for one point, is `least` or more. */
bool go_keeps_liberties(const GoBoard *board, int point, Colour colour, int least);

/* Sets, for each empty point, the stones that a move of `colour` there would capture. */
void go_captures(const GoBoard *board, Colour colour, int counts[GO_MAX_POINTS]);
