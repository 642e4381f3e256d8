/* The fight for one group, cut out of a board so that it can be read quickly. Its points are
 * numbered from 0, the target's first, and a set of them is one word. Every stone outside it is
 * safe, and so is a chain that joins one of those.
 *
 * A GoFight is only read once it is made, and a FightState is a plain value. */
#pragma once

#include "games/go/set.h"

enum { FIGHT_MAX_POINTS = 64, FIGHT_PASS = FIGHT_MAX_POINTS };

typedef uint64_t Points;

typedef enum { ATTACKER, DEFENDER, UNDECIDED } FightSide;

typedef struct {
  int count;
  Move places[FIGHT_MAX_POINTS + 1]; /* on the board; the last is GO_PASS */
  Points stones[2];                  /* by side, at the start */
  Points beside_safe[2];             /* the points that touch a side's stones outside */
  Points neighbours[FIGHT_MAX_POINTS], diagonals[FIGHT_MAX_POINTS];
  /* An eye is false if the attacker holds two of its corners. The edge counts as one. */
  uint8_t lost_corners[FIGHT_MAX_POINTS];
  Points beside_byte[8][256]; /* the neighbours of a set, for each of its bytes */
} GoFight;

typedef struct {
  Points stones[2];
  uint8_t to_play;    /* a FightSide */
  uint8_t ko;         /* the point that may not be retaken, or FIGHT_PASS */
  uint8_t threats[2]; /* how many more times each side may retake a ko at once */
  uint8_t captured;   /* stones of both sides, so far. With it, no state can come again. */
} FightState;

/* What can be seen without reading. */
typedef struct {
  FightSide winner;
  Points moves; /* the empty points that can still matter */
  int needs[2]; /* a rough measure of how far each side is from its goal */
} FightView;

/* Takes those of `points` that the group at `target` can reach. False if they are too many. */
bool fight_init(GoFight *fight, const GoBoard *board, int target, const GoSet *points);

/* False if the move is illegal. The attacker may pass only to lift the ban on a ko. */
bool fight_play(const GoFight *fight, FightState *state, int move);

/* The defender has won once the target joins a safe stone, or is alive by Benson's (1976) test. The
 * attacker has won once the target is captured, or has no room for two eyes or a seki. */
FightView fight_view(const GoFight *fight, const FightState *state);
