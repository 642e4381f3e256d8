/* The second part of a survey: territory, eyes, and the safety of groups.
 *
 * A doomed stone counts as space. A point of space belongs to the side whose stones reach it in
 * fewer steps through space. A group is stones of one side, joined by its territory or by diagonals
 * and bamboo joints that nothing has cut.
 */
#pragma once

#include "survey/chains.h"

enum { FARTHEST = 4 };

typedef struct {
  Plane space, solid[2];
  Plane within[2][FARTHEST]; /* [side][n]: space that it reaches in n + 1 steps or fewer */
  Plane territory[2];
  Plane eye_space[2];
  uint8_t facts[CELLS][MOVE_FACTS]; /* for empty points */
} Land;

static inline void find_territory(const Scene *scene, Land *land) {
  land->space = either(scene->empty, scene->doomed);
  Plane reached[2];
  for (int side = OWN; side <= OTHER; side++) {
    reached[side] = land->solid[side] = without(scene->stones[side], scene->doomed);
    land->territory[side] = NOTHING;
  }
  for (int n = 0; n < FARTHEST; n++) {
    for (int side = OWN; side <= OTHER; side++) {
      reached[side] = grown(reached[side], land->space);
      land->within[side][n] = both(reached[side], land->space);
    }
    for (int side = OWN; side <= OTHER; side++)
      land->territory[side] =
          either(land->territory[side], without(land->within[side][n], land->within[!side][n]));
  }
}

/* The points that cannot be eyes of a side, for the opposing stones on their diagonals. */
static inline Plane spoilt_for(const Scene *scene, const Land *land, int side) {
  Tally diagonals = tally_diagonal(land->solid[!side]);
  return either(diagonals.two, both(diagonals.one, scene->rim));
}

/* Territory with no border open to play, and any small region that the side has walled in. */
static inline void find_eye_space(const Scene *scene, Land *land, int side) {
  enum { SMALL = 8 };
  Plane outside = without(scene->board, land->solid[side]);
  Plane inner = without(land->territory[side], beside(without(outside, land->territory[side])));
  /* A region with a point more than two steps from the wall is not counted as small. */
  Plane open = flood(without(outside, grown(grown(land->solid[side], outside), outside)), outside);
  for (Plane rest = without(outside, open); any(rest);) {
    Plane region = flood(lowest(rest), rest);
    if (count_of(region) <= SMALL) inner = either(inner, region);
    rest = without(rest, region);
  }
  land->eye_space[side] = any(land->solid[side]) ? inner : NOTHING;
}

/* Gives the points of one eye space their fact, and returns its worth in half eyes, up to 4. */
static inline int judge_eye(const Scene *scene, Land *land, int side, Plane eye, Plane spoilt) {
  static const uint8_t size_classes[8] = {0, 0, 0, 1, 2, 3, 3, 4},
                       worths[8] = {0, 2, 2, 3, 3, 3, 4, 4};
  int size = count_of(eye);
  Tally degrees = tally_beside(eye);
  Plane vital = both(eye, degrees.three);
  if (!any(vital)) vital = both(eye, degrees.two);
  if (scene->outlook->senses & SENSE_EYES) {
    for (Plane rest = both(eye, scene->empty); any(rest);) {
      int cell = take(&rest);
      land->facts[cell][FACT_EYE_SPACE + side] =
          (uint8_t)(1 + 2 * size_classes[at_most(size, 7)] + has(&vital, cell));
    }
  }
  int worth = worths[at_most(count_of(without(eye, spoilt)), 7)];
  bool taken = !any(without(vital, land->solid[!side])) && any(vital) && size <= 6;
  return taken ? at_most(worth, 2) : worth;
}

/* The space through which a side's stones hold together. */
static inline Plane links_of(const Land *land, int side) {
  Plane solid = land->solid[side], links = land->territory[side];
  for (int up = -1; up <= 1; up += 2)
    for (int across = -1; across <= 1; across += 2)
      links = either(links, both(both(with_up(solid, up), with_across(solid, across)),
                                 with_up(with_across(land->space, across), up)));
  Plane upright = both(land->space, with_both_up(solid));
  Plane level = both(land->space, with_both_across(solid));
  links = either(links, either(both(upright, with_either_across(upright)),
                               both(level, with_either_up(level))));
  return both(links, land->space);
}

enum { ROOM_CLASSES = 4, SAFETY_ALIVE = 1 + 3 * ROOM_CLASSES };

static inline int safety_of(int half_eyes, int room) {
  if (half_eyes >= 4) return SAFETY_ALIVE;
  int eyes = half_eyes < 2 ? 0 : half_eyes - 1;
  return 1 + eyes * ROOM_CLASSES + (room > 3) + (room > 7) + (room > 13);
}

/* Tells the empty points within two steps of a group about it. The most urgent group near a point
 * is the largest that is not alive; between equals, the less safe. */
static inline void announce_group(Land *land, int side, Plane near, int safety, int stones) {
  enum { NONE, LIVING, WEAK, WEAK_AND_LIVING, SEVERAL_WEAK };
  static const uint8_t company_with[2][5] = {
      {WEAK, WEAK_AND_LIVING, SEVERAL_WEAK, SEVERAL_WEAK, SEVERAL_WEAK},
      {LIVING, LIVING, WEAK_AND_LIVING, WEAK_AND_LIVING, SEVERAL_WEAK}};
  bool alive = safety == SAFETY_ALIVE;
  int stake = alive ? 0 : 1 + (stones > 1) + (stones > 3) + (stones > 7);
  while (any(near)) {
    uint8_t *facts = land->facts[take(&near)] + side;
    bool urgent = (facts[FACT_SAFETY] == 0) | (stake > facts[FACT_STAKE]) |
                  ((stake == facts[FACT_STAKE]) & (safety < facts[FACT_SAFETY]));
    facts[FACT_SAFETY] = (uint8_t)(urgent ? safety : facts[FACT_SAFETY]);
    facts[FACT_STAKE] = (uint8_t)(urgent ? stake : facts[FACT_STAKE]);
    facts[FACT_COMPANY] = company_with[alive][facts[FACT_COMPANY]];
  }
}

static inline void find_groups(Scene *scene, Land *land, int side) {
  Plane spoilt = spoilt_for(scene, land, side);
  Plane holds = either(either(land->solid[side], links_of(land, side)), land->eye_space[side]);
  for (Plane rest = land->solid[side]; any(rest);) {
    Plane group = flood(lowest(rest), holds), stones = both(group, rest);
    rest = without(rest, group);
    int half_eyes = 0;
    for (Plane eyes = both(group, land->eye_space[side]); any(eyes);) {
      Plane eye = flood(lowest(eyes), eyes);
      half_eyes += judge_eye(scene, land, side, eye, spoilt);
      eyes = without(eyes, eye);
    }
    if (!(scene->outlook->senses & SENSE_GROUPS)) continue;
    Plane near = both(grown(grown(stones, land->space), land->space), land->space);
    Plane room = either(without(near, land->territory[!side]), both(group, land->space));
    int safety = safety_of(half_eyes, count_of(room));
    announce_group(land, side, both(near, scene->empty), safety, count_of(stones));
    if (safety != SAFETY_ALIVE) continue;
    for (stones = without(stones, scene->ataris); any(stones);)
      scene->codes[take(&stones)] = (uint8_t)(CODE_STONES + side * STONE_STATES + STONE_ALIVE);
  }
}

/* The points that would close an eye, or secure one by its last diagonal: 1 if the opponent could
 * still make that eye false, 2 if not, and 3 for more than one. */
static inline void find_new_eyes(const Scene *scene, Land *land, int side) {
  Tally gaps = tally_beside(without(scene->board, land->solid[side]));
  Tally loose =
      tally_diagonal(without(scene->board, either(land->solid[side], land->eye_space[side])));
  Plane hollows = without(without(land->space, gaps.two), spoilt_for(scene, land, side));
  Plane opposed = tally_diagonal(land->solid[!side]).one;
  Plane unsure = either(either(both(loose.one, scene->rim), loose.three), both(loose.two, opposed));
  for (Plane rest = both(hollows, either(gaps.one, unsure)); any(rest);) {
    int cell = take(&rest);
    bool closed = !has(&gaps.one, cell);
    Plane moves = closed ? tally_diagonal(only(cell)).one : beside(only(cell));
    int worth = closed || !has(&unsure, cell) ? 2 : 1;
    for (moves = both(moves, scene->empty); any(moves);) {
      uint8_t *fact = &land->facts[take(&moves)][FACT_NEW_EYES + side];
      *fact = (uint8_t)(*fact ? 3 : worth);
    }
  }
}

static inline void read_land(Scene *scene, Land *land) {
  unsigned senses = scene->outlook->senses;
  memset(land->facts, 0, sizeof land->facts);
  find_territory(scene, land);
  for (int side = OWN; side <= OTHER; side++) {
    find_eye_space(scene, land, side);
    if (senses & (SENSE_GROUPS | SENSE_EYES)) find_groups(scene, land, side);
    if (senses & SENSE_EYES) find_new_eyes(scene, land, side);
    for (Plane rest = both(land->territory[side], scene->empty);
         senses & SENSE_TERRITORY && any(rest);)
      scene->codes[take(&rest)] = (uint8_t)(CODE_TERRITORY + side);
  }
}
