/* Facts about chains and moves that agents reason with. Nothing here knows of ko. */
#pragma once

#include "go/set.h"

/* These add to a set, for the chain through `stone`, and return how many points were new to it. */
int go_chain_stones(const GoBoard *board, int stone, GoSet *stones);
int go_chain_liberties(const GoBoard *board, int stone, GoSet *liberties);

/* Adds the chains of `victim` whose last liberty is the empty `point`, and counts their stones. */
int go_doomed_stones(const GoBoard *board, int point, Colour victim, GoSet *stones);

/* The liberties that a stone on the empty `point` and its chain would have, after any capture. */
int go_liberties_after(const GoBoard *board, int point, Colour colour);
