#include "base/game.h"

#include <stdlib.h>

const char *colour_name(Colour colour) {
  switch (colour) {
  case BLACK: return "black";
  case WHITE: return "white";
  default: return NULL;
  }
}

Game *game_copy(const Game *game) {
  Game *copy = malloc(game->type->bytes);
  if (!copy) return NULL;
  game->type->init(copy);
  if (game->type->assign(copy, game)) return copy;
  game_free(copy);
  return NULL;
}

void game_free(Game *game) {
  if (game) game->type->release(game);
  free(game);
}

Colour game_winner(const Game *game) {
  if (!game->type->over(game)) return NOBODY;
  if (game->type->winner) return game->type->winner(game);
  double points[2];
  game->type->score(game, points);
  return leader_of(points);
}

const char *game_status(const Game *game) {
  if (!game->type->over(game))
    return game->type->to_play(game) == BLACK ? "Black (X) to play" : "White (O) to play";
  switch (game_winner(game)) {
  case BLACK: return "Black (X) has won";
  case WHITE: return "White (O) has won";
  default: return "The game is drawn";
  }
}
