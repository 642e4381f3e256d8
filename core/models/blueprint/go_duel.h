/* A whole game of Go between two blueprints: the hot loop of co-evolution. It gives the result that
 * the referee would, but keeps no history and never rescans the board. These two functions fill the
 * slots of the same names in the ModelType. */
#pragma once

#include "models/blueprint/go_player.h"

/* Without a history only simple ko can be enforced, and suicide is left out for speed. */
bool blueprint_can_duel(const Game *start);

bool blueprint_duel(const Model *const models[2], const Game *game, Buffer *log,
                    DuelResult *result);
