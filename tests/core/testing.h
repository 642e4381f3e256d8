/* cmocka, after the headers it needs, and positions for tests to start from. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>

#include "base/rng.h"
#include "games/go/game.h"

static inline void start_game(GoPosition *position, GoRules rules) {
  go_game.init(&position->game);
  go_position_start(position, &rules);
}

static inline void play_legal(GoPosition *position, Move move) {
  Error error;
  assert_true(go_game.play(&position->game, move, &error));
}

/* Any legal move, eye-filling included; a pass only if there is no other. */
static inline Move random_move(const GoPosition *position, Rng *rng) {
  Move moves[GAME_MAX_CHOICES];
  int count = go_game.moves(&position->game, moves);
  return moves[count > 1 ? rng_below(rng, count - 1) : 0];
}
