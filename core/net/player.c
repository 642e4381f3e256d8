#include "net/player.h"

#include <string.h>

_Static_assert((int)GAME_MAX_INPUTS <= (int)NET_MAX_INPUTS, "a mind must hold a game's inputs");

bool net_fits(const PopulationShape *shape, const Game *game, Error *error) {
  if (go_position_of(game)) return net_go_fits(shape, go_position_of(game), error);
  GameFacts facts = game->type->facts(game);
  if (facts.inputs == 0) return error_set(error, "this game declares no inputs for a network");
  if (shape->inputs == facts.inputs && shape->outputs == facts.move_range) return true;
  return error_set(error,
                   "a network with %d inputs and %d outputs cannot play a game that has %d and %d",
                   shape->inputs, shape->outputs, facts.inputs, facts.move_range);
}

static bool bid(NetPlayer *player, const Game *game, const Move *moves, int count, int32_t *bids,
                int32_t *best, Error *error) {
  int8_t inputs[GAME_MAX_INPUTS];
  if (!game->type->observe(game, inputs, error)) return false;
  for (int i = 0; i < player->style.network->inputs; i++) {
    if (inputs[i] != player->inputs[i])
      mind_change(&player->mind, i, inputs[i] - player->inputs[i]);
    player->inputs[i] = inputs[i];
  }
  uint16_t padded[GAME_MAX_CHOICES + KERNEL_GROUP];
  memcpy(padded, moves, (size_t)count * sizeof *moves);
  for (int i = 0; i < KERNEL_GROUP; i++) padded[count + i] = moves[0];
  *best = player->style.kernel->evaluate(&player->mind, padded, count, bids);
  return true;
}

static Decision decide(Player *self, const Game *game, Move *move, Error *error) {
  Move moves[GAME_MAX_CHOICES];
  int32_t bids[GAME_MAX_CHOICES], best = 0;
  if (!bid((NetPlayer *)self, game, moves, game->type->moves(game, moves), bids, &best, error))
    return PLAYER_FAILS;
  *move = (Move)(best & BID_OUTPUT);
  return PLAYER_MOVES;
}

void net_player_init(NetPlayer *player, NetStyle style, const Game *game) {
  net_go_player_init(player, style);
  if (!go_position_of(game)) player->player.decide = decide;
}

bool net_outputs(NetPlayer *player, const Game *game, const Move *moves, int count, double *outputs,
                 Error *error) {
  if (go_position_of(game)) {
    double by_point[GO_MAX_POINTS];
    net_go_outputs(player, go_position_of(game), by_point);
    for (int i = 0; i < count; i++) outputs[i] = moves[i] == GO_PASS ? 0 : by_point[moves[i]];
    return true;
  }
  int32_t bids[GAME_MAX_CHOICES], best = 0;
  if (count > 0 && !bid(player, game, moves, count, bids, &best, error)) return false;
  for (int i = 0; i < count; i++) outputs[i] = bid_output(player->style.network, bids[i]);
  return true;
}
