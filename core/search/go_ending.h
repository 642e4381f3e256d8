/* When a Monte-Carlo player should stop playing Go. Its playouts run until only eyes are left, so
 * by itself it would fill its own territory while its opponent waits. */
#pragma once

#include "search/simulator.h"

/* The move to make instead of `choices[best]`, which may be that move itself. It passes
 * - when it is ahead, both as the board stands and without the stones that playouts lose, and
 * either the opponent has passed or every point's owner is clear;
 * - when it is hopelessly behind, in the same two cases.
 * If only dead stones stand between it and that, it sets about capturing them. */
Move go_ending_move(const Simulator *simulator, const Choice *choices, int count, int best);
