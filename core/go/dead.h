/* Judging which stones are dead when a game ends with some left on the board. */
#pragma once

#include "go/position.h"
#include "go/set.h"

/* The playouts that a finished game is counted by. */
enum { GO_DEAD_PLAYOUTS = 400 };

/* Adds the chains whose points the opponent owns after most of so many careful playouts. It
 * is an estimate, but the same for the same stones. */
void go_estimate_dead(const GoBoard *board, int playouts, GoSet *dead);

/* The score with `dead` stones taken off as prisoners. `cleared` gets the board without them. */
void go_score_without(const GoPosition *position, const GoSet *dead, GoBoard *cleared,
                      double points[2]);

/* The score once both players have said which stones are dead. A chain is taken off if its owner
 * concedes it, or if the opponent claims it and go_estimate_dead agrees. */
void go_settle(const GoPosition *position, const Testimony testimony[2], double points[2]);
