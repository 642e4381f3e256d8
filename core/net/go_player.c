#include "net/go_player.h"

#include <math.h>
#include <string.h>

bool net_go_fits(const PopulationShape *shape, const GoPosition *position, Error *error) {
  int size = position->board.size, own_size = (int)sqrt(shape->inputs);
  if (shape->inputs == size * size && shape->outputs == size * size) return true;
  if (shape->inputs != own_size * own_size || shape->outputs != shape->inputs)
    return error_set(error, "a network made for another game cannot play Go");
  return error_set(error, "a network made for %dx%d cannot play on %dx%d", own_size, own_size, size,
                   size);
}

static int32_t evaluate(NetPlayer *player, const GoPosition *position, int32_t bids[GO_SLOTS]) {
  const GoBoard *board = &position->board;
  for (int point = 0; point < board->points; point++) {
    int input = net_go_input(board, position->status.last, position->status.to_play, point);
    if (input != player->inputs[point])
      mind_change(&player->mind, point, input - player->inputs[point]);
    player->inputs[point] = (int8_t)input;
  }
  return player->style.kernel->evaluate(&player->mind, board->empties, board->empty_count, bids);
}

static Decision decide(Player *self, const Game *game, Move *move, Error *error) {
  (void)error;
  NetPlayer *player = (NetPlayer *)self;
  const GoPosition *position = (const GoPosition *)game;
  Colour colour = position->status.to_play;
  int32_t bids[GO_SLOTS];
  for (int32_t bid = evaluate(player, position, bids); bid >= BID_POSITIVE;
       bid = net_go_next_bid(bids, position->board.empty_count, bid)) {
    *move = (Move)(bid & BID_OUTPUT);
    if (player->style.spare_eyes && go_board_eye(&position->board, *move, colour)) continue;
    if (!go_position_refusal(position, *move, colour)) return PLAYER_MOVES;
  }
  *move = GO_PASS;
  return PLAYER_MOVES;
}

void net_go_player_init(NetPlayer *player, NetStyle style) {
  player->player = (Player){.decide = decide};
  player->style = style;
  memset(player->inputs, 0, sizeof player->inputs);
  mind_reset(&player->mind, style.network);
}

void net_go_outputs(NetPlayer *player, const GoPosition *position, double outputs[GO_MAX_POINTS]) {
  int32_t bids[GO_SLOTS];
  evaluate(player, position, bids);
  for (int i = 0; i < position->board.empty_count; i++)
    outputs[bids[i] & BID_OUTPUT] = bid_output(player->style.network, bids[i]);
}
