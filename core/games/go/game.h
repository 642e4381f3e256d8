/* Go behind the game interface. A move is a point's number, or GO_PASS. */
#pragma once

#include "games/go/position.h"

extern const GameType go_game;

/* The parts of it that have files of their own: evaluation.c, board_features.c and montecarlo.c. */
enum { GO_TERMS = 5 };
extern const Feature go_evaluation_terms[GO_TERMS];
void go_measure(const GoBoard *board, Colour colour, double amounts[GO_TERMS]);
extern const BoardLayout go_board_layout;
void go_board_features(const Game *game, BoardFeatures *out);
extern const GamePlayouts go_playouts;

/* The Go position behind `game`, or NULL if it is some other game. */
static inline const GoPosition *go_position_of(const Game *game) {
  return game->type == &go_game ? (const GoPosition *)game : NULL;
}
