#include "games/list.h"

#include <string.h>

/* The list of games. Each NAME has a file that defines NAME_kind. */
/* clang-format off */
#define GAMES(GAME) \
  GAME(go)          \
  GAME(tictactoe)   \
  GAME(clobber)     \
  GAME(kolibrat)    \
  GAME(connect4)    \
  GAME(othello)
/* clang-format on */

#define DECLARE(name) extern const GameKind name##_kind;
GAMES(DECLARE)

#define ADDRESS(name) &name##_kind,
const GameKind *const game_kinds[] = {GAMES(ADDRESS) NULL};

const GameKind *game_kind_named(const char *name) {
  for (const GameKind *const *kind = game_kinds; *kind; kind++)
    if (strcmp((*kind)->name, name) == 0) return *kind;
  return NULL;
}
