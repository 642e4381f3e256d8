/* Finding seki: groups of both colours that live without two eyes, because neither side can fill
 * the liberties that they share. */
#pragma once

#include "games/go/set.h"

/* Adds the stones in seki, and their eyes, to `seki`. `board` is a finished game's, without the
 * stones that were on the points `dead`, so every stone on it is known to live. */
void go_find_seki(const GoBoard *board, const GoSet *dead, GoSet *seki);

/* Adds the stones of each group that has no two eyes, and no way to join a group that has. The
 * arguments are as above. */
void go_find_eyeless(const GoBoard *board, const GoSet *dead, GoSet *eyeless);
