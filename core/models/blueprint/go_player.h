/* A blueprint as a Go player (Zela 2013, chapter 5).
 *
 * It has an input and an output for each point. An input is +1 for an own stone and -1 for an
 * opposing one, times ten for each side's last stone. It plays the legal point with the highest
 * logit, and passes when none is above zero.
 */
#pragma once

#include "games/go/game.h"
#include "models/blueprint/player.h"

enum { BLUEPRINT_LAST_STONE = 10 };

/* A point's input, as `colour` sees it. */
static inline int blueprint_go_input(const GoBoard *board, const Move last[2], Colour colour,
                                     int point) {
  Colour stone = board->stone[point];
  if (stone == NOBODY) return 0;
  return (stone == colour ? 1 : -1) * (last[stone] == point ? BLUEPRINT_LAST_STONE : 1);
}

/* Gives the logit of each legal move. That of a pass is 0. */
void blueprint_go_predict(Evaluator *evaluator, const GoPosition *position, Prediction *prediction);

Move blueprint_go_choose(Evaluator *evaluator, const GoPosition *position);
