/* Deciding which stones are dead when a game ends with some left on the board. These functions only
 * read the position and allocate nothing, so threads may share a position. */
#pragma once

#include "games/go/position.h"
#include "games/go/set.h"

/* How many playouts estimate the dead stones of a finished game. */
enum { GO_DEAD_PLAYOUTS = 400 };

/* Adds to `dead` each chain whose points the opponent owns at the end of most of the careful
 * playouts (see playout.h). The random seed is fixed, so the same stones always give the same
 * estimate. */
void go_estimate_dead(const GoBoard *board, int playouts, GoSet *dead);

/* The score with `dead` stones taken off as prisoners. `cleared` gets the board without them. */
void go_score_without(const GoPosition *position, const GoSet *dead, GoBoard *cleared,
                      double points[2]);

/* The score once both players have said which stones are dead. A chain is taken off if its owner
 * concedes it, or if the opponent claims it and go_estimate_dead agrees. */
void go_settle(const GoPosition *position, const DeadClaim claims[2], double points[2]);
