/* When a Monte-Carlo player should stop playing Go. Its playouts run until only eyes are left, so
 * by itself it would fill its own territory while its opponent waits. */
#pragma once

#include "base/playouts.h"
#include "games/go/position.h"

/* Who owned each point at the end of a search's playouts. */
typedef struct {
  int playouts;
  int lead[GO_SLOTS]; /* the playouts in which Black owned the point, less those for White */
} GoOwnership;

/* The move to make in place of `moves[best]`, which may be that move itself. The player considers
 * passing once the opponent has passed or every point's owner is clear. It then passes
 * - if it is ahead, both as the board stands and without the stones that playouts lose; or
 * - if it is hopelessly behind.
 * If it would be ahead but for dead stones on the board, it sets about capturing them. */
Move go_ending_move(const GoPosition *position, const GoOwnership *ownership, bool timed,
                    const Choice *moves, int count, int best);
