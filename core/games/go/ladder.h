/* The full ladder reader. A ladder is a sequence in which every attacking move is an atari. The
 * defender may extend, or capture an adjacent chain that is in atari. A ladder with too many
 * variations to read out counts as an escape. features/ladder.h has a faster, approximate
 * reader. */
#pragma once

#include "games/go/position.h"

/* For each point, `caught` gets the number of opposing stones that a move of `colour` there
 * captures in a ladder, and `saved` the number of own stones in atari that the move saves. Simple
 * ko is respected. `scratch` is played on and restored, so no other thread may use it meanwhile.
 * Returns false if memory runs out. */
bool go_ladders(GoPosition *scratch, Colour colour, int caught[GO_MAX_POINTS],
                int saved[GO_MAX_POINTS]);
