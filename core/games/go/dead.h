/* Counting a game that ends with dead stones on the board. These functions only read the position
 * and allocate nothing, so threads may share a position. */
#pragma once

#include "games/go/position.h"
#include "games/go/set.h"

/* These add to `dead` each chain whose points the opponent owns at the end of most playouts. Their
 * random seed is fixed, so the same stones always give the same answer.
 *
 * go_find_dead is for the count, and plays out with go_life_move. go_estimate_dead is for a search
 * that must decide whether to pass, and uses the quicker go_careful_move. */
void go_find_dead(const GoBoard *board, GoSet *dead);
void go_estimate_dead(const GoBoard *board, int playouts, GoSet *dead);

/* How many playouts the first makes, and the most that the second needs. */
enum { GO_COUNT_PLAYOUTS = 600, GO_DEAD_PLAYOUTS = 400 };

/* The score with `dead` stones taken off as prisoners. `cleared` gets the board without them. */
void go_score_without(const GoPosition *position, const GoSet *dead, GoBoard *cleared,
                      double points[2]);

/* The same, but by territory the eyes of groups in seki are nobody's. Each point gets its owner,
 * and `seki` gains the stones in seki. */
void go_count_final(const GoPosition *position, const GoSet *dead, double points[2],
                    uint8_t owners[GO_SLOTS], GoSet *seki);

/* The score once both players have said which stones are dead. A chain is taken off if its owner
 * concedes it, or if the opponent claims it and go_find_dead agrees. */
void go_settle(const Game *game, const DeadClaim claims[2], double points[2]);
