/* A ladder reader on bit planes, for feature extraction. It is many times as fast as the full
 * reader in games/go/ladder.c because of two approximations: the attacker's moves capture nothing,
 * and a defender that can capture an adjacent chain has escaped. */
#pragma once

#include "games/go/features/plane.h"

typedef struct {
  Plane target;             /* the chain under attack */
  Plane defender, attacker; /* all the stones of each side */
  Plane empty;
  Plane liberties; /* the target's */
  int forks;       /* in the line that led here */
} Ladder;

/* A fork is a position in which the attacker has two ataris worth reading. A ladder nearly always
 * forks only at its start. A line with more forks than this counts as an escape, which bounds the
 * work whichever atari is tried first. */
enum { LADDER_MAX_FORKS = 3 };

/* Whether an attacking chain next to the target is in atari. A chain is not if one of its stones
 * has two adjacent empty points, or if two stones side by side have one each. */
static inline bool can_capture(const Ladder *ladder) {
  Counts empty = count_neighbours(ladder->empty);
  Plane breathing = both(ladder->attacker, empty.one);
  Plane safe = dilate(both(breathing, either(empty.two, neighbours(breathing))), ladder->attacker);
  Plane unchecked = without(both(neighbours(ladder->target), ladder->attacker), safe);
  while (any(unchecked)) {
    Plane chain = flood_fill(lowest(unchecked), ladder->attacker);
    Plane liberties = both(neighbours(chain), ladder->empty);
    if (!any(without(liberties, lowest(liberties)))) return true;
    unchecked = without(unchecked, chain);
  }
  return false;
}

/* Whether an atari on one of the target's two liberties is worth reading: extending at the other
 * liberty must reach no more than two empty points. */
static inline bool is_promising(const Ladder *ladder, Plane atari) {
  return popcount(both(neighbours(without(ladder->liberties, atari)),
                       without(ladder->empty, atari))) <= 2;
}

static inline Ladder after_atari(Ladder ladder, Plane atari) {
  return (Ladder){ladder.target,
                  ladder.defender,
                  either(ladder.attacker, atari),
                  without(ladder.empty, atari),
                  without(ladder.liberties, atari),
                  ladder.forks};
}

/* The position after the defender extends at the target's last liberty. */
static inline Ladder after_extension(Ladder ladder) {
  ladder.target = flood_fill(either(ladder.target, ladder.liberties), ladder.defender);
  ladder.defender = either(ladder.defender, ladder.liberties);
  ladder.empty = without(ladder.empty, ladder.liberties);
  ladder.liberties = both(neighbours(ladder.target), ladder.empty);
  return ladder;
}

/* Whether the target is captured. It has either one liberty with the defender to move, or two with
 * the attacker to move. Only the attacker has choices, so any one line that ends in a capture is
 * enough. */
static inline bool ladder_captures(Ladder ladder) {
  Ladder untried[LADDER_MAX_FORKS];
  int count = 0;
  for (bool defending = popcount(ladder.liberties) == 1;; defending = true) {
    bool escaped = false;
    if (defending) {
      Ladder extended = after_extension(ladder);
      int liberties = popcount(extended.liberties);
      escaped = liberties > 2 || can_capture(&ladder);
      if (!escaped && liberties < 2) return true;
      ladder = extended;
    }
    Plane first = lowest(ladder.liberties), second = without(ladder.liberties, first);
    bool promising[2] = {!escaped && is_promising(&ladder, first),
                         !escaped && is_promising(&ladder, second)};
    if (promising[0] && promising[1] && ++ladder.forks <= LADDER_MAX_FORKS)
      untried[count++] = after_atari(ladder, second);
    if ((promising[0] || promising[1]) && ladder.forks <= LADDER_MAX_FORKS)
      ladder = after_atari(ladder, promising[0] ? first : second);
    else if (count > 0)
      ladder = untried[--count];
    else
      return false;
  }
}
