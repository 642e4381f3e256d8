/* Light playouts on small boards, in bits. playout.c says what they are; this draws from the same
 * moves, but finds them all at once, so that no draw is refused and hardly a branch depends on
 * chance.
 */
#pragma once

#include "go/bits.h"
#include "go/playout.h"

/* go_light_playout, for a board of up to BITS_MAX_SIZE. */
GoEnd go_quick_playout(const GoBoard *start, Colour to_play, int most, Rng *rng, Move *moves,
                       int *owned);
