/* A network as a player of any game that declares its inputs. It has an output for each of the
 * game's moves, and plays the legal one with the highest. Go has a player of its own, go_player.h.
 */
#pragma once

#include "net/go_player.h"

/* Whether a population's networks can play this game; if not, the Error says why. */
bool net_fits(const PopulationShape *shape, const Game *game, Error *error);

/* Readies a player for any positions of a game that it fits. */
void net_player_init(NetPlayer *player, NetStyle style, const Game *game);

/* Sets the output, before its sigmoid, for each of these legal moves. */
bool net_outputs(NetPlayer *player, const Game *game, const Move *moves, int count, double *outputs,
                 Error *error);
