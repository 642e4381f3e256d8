/* What a game may know about its own Monte-Carlo search: how to play a game out quickly, which
 * moves to try first, and when to stop playing. A game that has no GamePlayouts is played out with
 * uniformly random candidates. One that has them fills every slot.
 *
 * `open` makes the state of one search, which belongs to one thread. The state keeps the game, and
 * the other slots are about the position that the game is in when they are called.
 */
#pragma once

#include "base/buffer.h"
#include "base/game.h"
#include "base/rng.h"

typedef struct {
  bool informed; /* playouts follow the game's own policy, and are not uniformly random */
  bool priors;   /* `set_prior` will be called */
  bool timed;    /* the search is on a clock, so `final_move` must be quick */
  /* Optional: a place, named as a move. Whoever owns it at the end wins, whatever the score. */
  const Move *goal;
} PlayoutSettings;

/* A node of a Monte-Carlo search: a move, and what is known of it. Wins are the mover's, with a
 * draw as half. */
typedef struct {
  double visits, wins;
  double amaf_visits, amaf_wins; /* playouts in which the same side made the move at any time */
  float prior, prior_weight; /* a win rate expected beforehand, and how many playouts it is worth */
  float probability;         /* by a model's policy; 0 without one */
  uint32_t first_child;
  uint16_t child_count;
  Move move;
} Choice;

/* One playout of uniformly random moves, for a GameType's `play_at_random`. */
struct RandomPlay {
  Rng *rng;
  Buffer *turns;   /* each Turn is appended */
  double deadline; /* by os_wall_seconds, or 0 */
  bool finished;   /* false if the deadline came first */
  Colour winner;
};

struct GamePlayouts {
  /* NULL if memory is short. */
  void *(*open)(Game *game, PlayoutSettings settings);
  void (*close)(void *state);

  /* Whether `play_out` can take over from here. */
  bool (*can_play_out)(const void *state);
  /* Plays to the end without changing the game, and appends each Turn to `turns`. False if memory
   * is short. */
  bool (*play_out)(void *state, Rng *rng, Buffer *turns, Colour *winner);
  /* Takes note of a playout that was played on the game itself, and has ended. */
  void (*note_end)(void *state);

  /* Adds to the `count` candidates any other moves that a tree needs, and returns the new count. */
  int (*widen)(const void *state, Move moves[GAME_MAX_CHOICES], int count);
  /* Sets the `prior` and the `prior_weight` of a choice's move. */
  void (*set_prior)(void *state, Choice *choice);
  /* The move to make when the search prefers `moves[best]`: that move, or another such as a pass.
   */
  Move (*final_move)(const void *state, const Choice *moves, int count, int best);
};
