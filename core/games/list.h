/* The games that are written in C. */
#pragma once

#include "games/kind.h"

/* Ends with NULL. The first is the default game. */
extern const GameKind *const game_kinds[];

/* NULL if there is none. */
const GameKind *game_kind_named(const char *name);
