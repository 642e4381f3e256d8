/* Scoring a board. Every stone on it counts as alive, so remove the dead ones first (see
 * dead.h). */
#pragma once

#include "games/go/board.h"

/* Who owns each point: a stone's colour; for an empty point, the only colour its region touches;
 * otherwise NOBODY. */
void go_owners(const GoBoard *board, uint8_t owners[GO_SLOTS]);

/* Each side's stones, and the empty points it alone surrounds. */
typedef struct {
  int stones[2], territory[2];
} GoCount;

GoCount go_count(const GoBoard *board);
