/* Ladders: chases in which every attacking move is atari. The defender may extend, or capture a
 * neighbour that is in atari. A chase too tangled to read out counts as an escape. */
#pragma once

#include "go/position.h"

/* For each point, counts the opposing stones that a move of `colour` there catches in a ladder, and
 * the own stones in atari that it takes to safety. Simple ko is respected. `scratch` is played on
 * and restored. False if memory is short. */
bool go_ladders(GoPosition *scratch, Colour colour, int caught[GO_MAX_POINTS],
                int saved[GO_MAX_POINTS]);
