/* Positions of Go, for tests of the networks that see its features. */
#pragma once

#include "games/go/playout.h"
#include "tests/core/testing.h"

static const int SIZES[] = {2, 3, 5, 9, 10, 11, 13, 19, 20, 25};

typedef void Check(const GoPosition *position, void *context);

/* Some positions of a random game on each board. */
static inline void for_positions(Check *check, void *context) {
  Rng rng = rng_seeded(1);
  for (size_t i = 0; i < sizeof SIZES / sizeof *SIZES; i++) {
    int points = SIZES[i] * SIZES[i];
    for (int game = 0; game < 1 + 400 / points; game++) {
      GoPosition position;
      start_game(&position,
                 (GoRules){.size = SIZES[i], .max_moves = 2 * points, .ko = GO_KO_SIMPLE});
      for (int turn = 0; !go_position_over(&position); turn++) {
        if (turn % (1 + points / 40) == 0) check(&position, context);
        play_legal(&position, random_move(&position, &rng));
      }
      go_game.release(&position.game);
    }
  }
}
