/* A game as users name it: its options, and how to start it. list.c has all of them. */
#pragma once

#include "base/game.h"
#include "base/option.h"

typedef struct GameKind GameKind;

/* The options describe the fields of a struct of rules, which is part of each position. Every game
 * has the option max_moves, with no default, since its usual value depends on the other rules. */
struct GameKind {
  const char *name, *about;
  const GameType *type;
  const Option *options;
  size_t rules_offset; /* in a position */
  int (*usual_max_moves)(const void *rules);

  /* Starts a game in storage that `type->init` has readied, and whose rules are set. Each is in
   * range, but they may not suit each other. A max_moves of 0 stands for the usual one. */
  bool (*start)(Game *game, const GameKind *kind, Error *error);
  const void *details; /* for `start`, if it serves several kinds */
};

static inline void *kind_rules(const GameKind *kind, const Game *game) {
  return (char *)game + kind->rules_offset;
}

/* The option max_moves of a struct of rules. */
#define GAME_MAX_MOVES_OPTION(Rules, help)                                                         \
  { OPTION(Rules, max_moves, OPTION_INTEGER), OPTION_NO_DEFAULT, 1, 1000000, help }
