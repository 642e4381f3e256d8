/* Tactical queries about chains and moves: liberties, ataris and captures. They ignore ko. They
 * only read the board, so threads may share one. */
#pragma once

#include "games/go/set.h"

/* These add the stones, or the liberties, of the chain through `stone` to a set. They return how
 * many points were new to the set. */
int go_chain_stones(const GoBoard *board, int stone, GoSet *stones);
int go_chain_liberties(const GoBoard *board, int stone, GoSet *liberties);

/* Lists a stone of each opposing chain that touches the chain through `stone`, and counts them. */
int go_adjacent_chains(const GoBoard *board, int stone, Move rivals[GO_MAX_POINTS]);

/* The last liberty of the chain through `stone`, or GO_NOWHERE if it is not in atari. */
int go_only_liberty(const GoBoard *board, int stone);

/* Adds to `stones` the chains of `victim` whose last liberty is the empty `point`. Returns how many
 * stones were new to the set. */
int go_stones_in_atari_at(const GoBoard *board, int point, Colour victim, GoSet *stones);

/* Sets, for each empty point, the liberties that a stone of `colour` there and its chain would
 * have, after any capture. */
void go_liberties_after(const GoBoard *board, Colour colour, int counts[GO_MAX_POINTS]);

/* Whether a stone of `colour` on the empty `point` would have at least `least` liberties, counted
 * in the same way. */
bool go_keeps_liberties(const GoBoard *board, int point, Colour colour, int least);

/* Sets, for each empty point, the stones that a move of `colour` there would capture. */
void go_captures(const GoBoard *board, Colour colour, int counts[GO_MAX_POINTS]);
