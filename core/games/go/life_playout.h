/* A playout policy for questions of life and death. It is slower than the others, but keeps a seki
 * and kills a group that has one large eye. Threads need what heuristics.h says. */
#pragma once

#include "games/go/heuristics.h"

/* Like go_informed_playout, but each move comes from the first of these rules that gives one:
 * 1. Take the vital point of a small eye space next to the opponent's last move.
 * 2. Answer the last move, as go_local_move does.
 * 3. Take a liberty in a capturing race that the last move has made closer.
 * 4. Play a random move. A self-atari of three stones or more must be a sacrifice that can kill. */
GoPlayoutResult go_life_playout(const GoBoard *start, Colour to_play, const Move last[2],
                                int max_moves, GoShapeCache *shapes, Rng *rng, Move *moves,
                                int *owned);
