/* A network as a Go player (Zela 2013, chapter 5).
 *
 * It has an input and an output for each point. An input is +1 for an own stone and -1 for an
 * opposing one, times ten for each side's last stone. It plays the legal point with the highest
 * output, and passes when none is above zero.
 */
#pragma once

#include "base/player.h"
#include "go/game.h"
#include "net/kernel.h"

enum { NET_GO_LAST_STONE = 10 };

typedef struct {
  const Network *network;
  const Kernel *kernel;
  bool spare_eyes; /* in Go: never fills an eye of its own */
} NetStyle;

typedef struct {
  Player player;
  NetStyle style;
  int8_t inputs[NET_MAX_INPUTS]; /* as the mind last saw them */
  Mind mind;
} NetPlayer;

/* Whether a population's networks can play on this board; if not, the Error says why. */
bool net_go_fits(const PopulationShape *shape, const GoPosition *position, Error *error);

/* The player can then be shown any positions that it fits, in any order. */
void net_go_player_init(NetPlayer *player, NetStyle style);

/* A point's input, as `colour` sees it. */
static inline int net_go_input(const GoBoard *board, const Move last[2], Colour colour, int point) {
  Colour stone = board->stone[point];
  if (stone == NOBODY) return 0;
  return (stone == colour ? 1 : -1) * (last[stone] == point ? NET_GO_LAST_STONE : 1);
}

/* Sets outputs[point], before its sigmoid, for every empty point. */
void net_go_outputs(NetPlayer *player, const GoPosition *position, double outputs[GO_MAX_POINTS]);

/* The greatest of `count` bids that is less than `refused`. */
static inline int32_t net_go_next_bid(const int32_t *bids, int count, int32_t refused) {
  int32_t best = 0;
  for (int i = 0; i < count; i++) {
    int32_t bid = bids[i] < refused ? bids[i] : 0;
    best = bid > best ? bid : best;
  }
  return best;
}
