/* Light playouts on bitboards, for small boards. The playout policy is that of playout.h, but all
 * the playable moves are found at once, so no random draw is rejected and hardly any branch depends
 * on chance. */
#pragma once

#include "base/rng.h"
#include "games/go/bits.h"
#include "games/go/board.h"
#include "games/go/playout_result.h"

/* The same contract as go_light_playout, for a board of size up to BITS_MAX_SIZE. */
GoPlayoutResult go_bit_playout(const GoBoard *start, Colour to_play, int max_moves, Rng *rng,
                               Move *moves, int *owned);
