/* Reads a fight for life to its end, by depth-first proof-number search (Nagai 2002). The
 * defender wins a seki, and a fight that never ends.
 *
 * A ko is found by reading again with ko threats for one side. A side that has a threat left may
 * retake a ko at once. */
#pragma once

#include <stdatomic.h>

#include "games/go/fight.h"

/* What the side that moves first can achieve, from worst to best. */
typedef enum {
  LIFE_UNKNOWN,
  LIFE_FAILS,
  LIFE_BAD_KO,  /* it must find the first ko threat */
  LIFE_GOOD_KO, /* its opponent must */
  LIFE_SUCCEEDS,
} LifeResult;

enum { LIFE_LONGEST_LINE = 9 };

typedef struct {
  LifeResult result;
  long nodes; /* that were expanded */
  int length;
  Move line[LIFE_LONGEST_LINE]; /* on the board; it has a move unless the result is unknown */
} LifeReading;

/* The line begins with `preferred` if that does as well as any move. The result is unknown after
 * `nodes`, or once `*cancelled` is set. False if memory is short. */
bool go_read_life(const GoFight *fight, FightSide first, Move preferred, long nodes,
                  const atomic_bool *cancelled, LifeReading *reading);
