/* Ladders on planes, for the survey. It reads many times as fast as go/ladder.c by cutting corners:
 * the hunter's moves capture nothing, and a prey that can capture a neighbour has escaped. */
#pragma once

#include "survey/plane.h"

typedef struct {
  Plane prey, kin, hunter, empty; /* `kin` is all the stones of the prey's colour */
  Plane liberties;
  int forks; /* on the way here */
} Chase;

/* A ladder nearly always forks only at its start. One that forks more often than this counts as an
 * escape, which bounds the work whichever way is tried first. */
enum { CHASE_FORKS = 3 };

static inline bool can_capture(const Chase *chase) {
  Plane strong = grown(both(chase->hunter, tally_beside(chase->empty).two), chase->hunter);
  Plane weak = without(both(beside(chase->prey), chase->hunter), strong);
  while (any(weak)) {
    Plane chain = flood(lowest(weak), chase->hunter);
    Plane liberties = both(beside(chain), chase->empty);
    if (!any(without(liberties, lowest(liberties)))) return true;
    weak = without(weak, chain);
  }
  return false;
}

/* Whether an atari on one of the prey's two liberties leaves it few enough at the other to go on.
 */
static inline bool is_tight(const Chase *chase, Plane atari) {
  return count_of(both(beside(without(chase->liberties, atari)), without(chase->empty, atari))) <=
         2;
}

static inline Chase after_atari(Chase chase, Plane atari) {
  return (Chase){chase.prey,
                 chase.kin,
                 either(chase.hunter, atari),
                 without(chase.empty, atari),
                 without(chase.liberties, atari),
                 chase.forks};
}

static inline Chase after_running(Chase chase) {
  chase.prey = flood(either(chase.prey, chase.liberties), chase.kin);
  chase.kin = either(chase.kin, chase.liberties);
  chase.empty = without(chase.empty, chase.liberties);
  chase.liberties = both(beside(chase.prey), chase.empty);
  return chase;
}

/* Whether the prey is lost: with one liberty and the move, or with two and the hunter to move. Only
 * the hunter has choices, so any one line that ends in a capture is enough. */
static inline bool is_caught(Chase chase) {
  Chase untried[CHASE_FORKS];
  int count = 0;
  for (bool running = count_of(chase.liberties) == 1;; running = true) {
    bool free = false;
    if (running) {
      Chase run = after_running(chase);
      int liberties = count_of(run.liberties);
      free = liberties > 2 || can_capture(&chase);
      if (!free && liberties < 2) return true;
      chase = run;
    }
    Plane first = lowest(chase.liberties), second = without(chase.liberties, first);
    bool tight[2] = {!free && is_tight(&chase, first), !free && is_tight(&chase, second)};
    if (tight[0] && tight[1] && ++chase.forks <= CHASE_FORKS)
      untried[count++] = after_atari(chase, second);
    if ((tight[0] || tight[1]) && chase.forks <= CHASE_FORKS)
      chase = after_atari(chase, tight[0] ? first : second);
    else if (count > 0)
      chase = untried[--count];
    else
      return false;
  }
}
