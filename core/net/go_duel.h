/* A whole game between two networks: the hot loop of co-evolution. It gives the result that two
 * NetPlayers would under a referee, but keeps no history and never rescans the board. */
#pragma once

#include "net/go_player.h"

/* Without a history only simple ko can be enforced, and suicide is left out for speed. */
static inline bool net_go_duel_allows(const GoRules *rules) {
  return rules->ko == GO_KO_SIMPLE && !rules->suicide;
}

/* Plays from `start` to the end and returns the number of moves, which it writes to `moves`. That
 * needs room for the rules' max_moves. */
int net_go_duel(const GoPosition *start, const NetStyle styles[2], Move *moves, double points[2]);
