#include "base/game.h"

const char *colour_name(Colour colour) {
  switch (colour) {
  case BLACK: return "black";
  case WHITE: return "white";
  default: return NULL;
  }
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
