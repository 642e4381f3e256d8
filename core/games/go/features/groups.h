/* Stage 2 of feature extraction: territory, eyes, and the safety of groups.
 *
 * Space is the empty points and the doomed stones (see chains.h); all other stones are solid. A
 * point of space is the territory of the side whose solid stones reach it in fewer steps through
 * space. A group is a set of one side's stones that are connected by that side's territory, or by
 * diagonals and bamboo joints that have not been cut. */
#pragma once

#include "games/go/features/chains.h"

/* Territory extends at most this many steps from a stone. */
enum { TERRITORY_STEPS = 4 };

/* The result of this stage. Arrays of two are indexed by side. */
typedef struct {
  Plane space, solid[2];
  Plane within[2][TERRITORY_STEPS]; /* [side][n]: the space at most n + 1 steps from the side */
  Plane territory[2];
  Plane eye_space[2];
  Plane alive; /* the stones of living groups */
} Regions;

/* The groups of one side that are within two steps of each point. */
typedef struct {
  Numbers safety, size; /* of the most urgent */
  Plane living, weak, several_weak;
} NearbyGroups;

static inline void find_territory(const Chains *chains, Regions *regions) {
  regions->space = either(chains->empty, chains->doomed);
  Plane reached[2];
  for (int side = OWN; side <= OPPONENT; side++) {
    reached[side] = regions->solid[side] = without(chains->stones[side], chains->doomed);
    regions->territory[side] = EMPTY_PLANE;
  }
  for (int n = 0; n < TERRITORY_STEPS; n++) {
    for (int side = OWN; side <= OPPONENT; side++) {
      reached[side] = dilate(reached[side], regions->space);
      regions->within[side][n] = both(reached[side], regions->space);
    }
    for (int side = OWN; side <= OPPONENT; side++)
      regions->territory[side] = either(
          regions->territory[side], without(regions->within[side][n], regions->within[!side][n]));
  }
}

/* The points where a side's eye would be false: those with two opposing stones on their diagonals,
 * or with one if they are on the edge. */
static inline Plane false_eye_points(const Chains *chains, const Regions *regions, int side) {
  Counts diagonals = count_diagonals(regions->solid[!side]);
  return either(diagonals.two, both(diagonals.one, chains->edge));
}

/* A side's eye space is its territory that borders only on more of its territory and on its own
 * stones, together with any small region that it has enclosed. */
static inline void find_eye_space(const Chains *chains, Regions *regions, int side) {
  enum { SMALL = 8 };
  Plane outside = without(chains->board, regions->solid[side]);
  Plane inner =
      without(regions->territory[side], neighbours(without(outside, regions->territory[side])));
  /* A region with a point more than two steps from the wall is not counted as small. */
  Plane open =
      flood_fill(without(outside, dilate(dilate(regions->solid[side], outside), outside)), outside);
  for (Plane rest = without(outside, open); any(rest);) {
    Plane region = flood_fill(lowest(rest), rest);
    if (popcount(region) <= SMALL) inner = either(inner, region);
    rest = without(rest, region);
  }
  regions->eye_space[side] = any(regions->solid[side]) ? inner : EMPTY_PLANE;
}

/* Sets FEATURE_EYE_SPACE on the points of one connected eye space, and returns the value of that
 * space in half eyes, from 0 to 4. The vital points are those with the most neighbours inside the
 * space. A space of up to six points is at most one eye if the opponent holds all its vital
 * points. */
static inline int evaluate_eye_space(const Regions *regions, int side, Plane eye, Plane false_eyes,
                                     Numbers *feature) {
  static const uint8_t size_classes[8] = {0, 0, 0, 1, 2, 3, 3, 4},
                       half_eyes_by_size[8] = {0, 2, 2, 3, 3, 3, 4, 4};
  int size = popcount(eye);
  Counts degrees = count_neighbours(eye);
  Plane vital = both(eye, degrees.three);
  if (!any(vital)) vital = both(eye, degrees.two);
  set_number(feature, eye, 1 + 2 * size_classes[at_most(size, 7)]);
  add_one(feature, vital);
  int value = half_eyes_by_size[at_most(popcount(without(eye, false_eyes)), 7)];
  bool vital_lost = !any(without(vital, regions->solid[!side])) && any(vital) && size <= 6;
  return vital_lost ? at_most(value, 2) : value;
}

/* The space that connects a side's stones: its territory, the points between diagonal stones, and
 * the gaps of bamboo joints. */
static inline Plane connections_of(const Regions *regions, int side) {
  Plane solid = regions->solid[side], connections = regions->territory[side];
  for (int up = -1; up <= 1; up += 2)
    for (int across = -1; across <= 1; across += 2)
      connections = either(connections, both(both(with_up(solid, up), with_across(solid, across)),
                                             with_up(with_across(regions->space, across), up)));
  Plane vertical = both(regions->space, with_both_up(solid));
  Plane horizontal = both(regions->space, with_both_across(solid));
  connections = either(connections, either(both(vertical, with_either_across(vertical)),
                                           both(horizontal, with_either_up(horizontal))));
  return both(connections, regions->space);
}

enum { ROOM_CLASSES = 4, SAFETY_ALIVE = 1 + 3 * ROOM_CLASSES };

/* The value of FEATURE_SAFETY: SAFETY_ALIVE for two eyes, and otherwise one of three classes of
 * eyes combined with one of four classes of room. */
static inline int safety_of(int half_eyes, int room) {
  if (half_eyes >= 4) return SAFETY_ALIVE;
  int eyes = half_eyes < 2 ? 0 : half_eyes - 1;
  return 1 + eyes * ROOM_CLASSES + (room > 3) + (room > 7) + (room > 13);
}

/* Records a group at `near`, the points within two steps of it. Each point keeps the safety and
 * size of its most urgent group, which is the largest that is not alive, or between equals the less
 * safe. */
static inline void record_group(NearbyGroups *groups, Plane near, int safety, int stones) {
  bool alive = safety == SAFETY_ALIVE;
  Plane urgent = without(near, either(groups->living, groups->weak));
  if (alive) {
    set_number(&groups->safety, urgent, SAFETY_ALIVE);
    include(&groups->living, near);
    return;
  }
  int size = 1 + (stones > 1) + (stones > 3) + (stones > 7);
  Plane no_smaller = without(near, above(&groups->size, size));
  urgent =
      without(no_smaller, without(above(&groups->size, size - 1), above(&groups->safety, safety)));
  set_number(&groups->safety, urgent, safety);
  set_number(&groups->size, urgent, size);
  include(&groups->several_weak, both(groups->weak, near));
  include(&groups->weak, near);
}

/* FEATURE_NEARBY_GROUPS is 1 for living groups, 2 for a weak one, 3 for both, and 4 for several
 * weak ones. */
static inline void write_groups(const NearbyGroups *groups, int side, GoFeatures *out) {
  Numbers nearby = {{groups->living, groups->weak}};
  set_number(&nearby, groups->several_weak, 4);
  write_numbers(&nearby, out->values[FEATURE_NEARBY_GROUPS + side]);
  write_numbers(&groups->safety, out->values[FEATURE_SAFETY + side]);
  write_numbers(&groups->size, out->values[FEATURE_GROUP_SIZE + side]);
}

/* Splits a side's stones into groups, and counts the eyes and room of each. */
static inline void find_groups(const Chains *chains, Regions *regions, int side, GoFeatures *out) {
  Plane false_eyes = false_eye_points(chains, regions, side);
  Plane connected =
      either(either(regions->solid[side], connections_of(regions, side)), regions->eye_space[side]);
  NearbyGroups groups = {0};
  Numbers eye_spaces = {0};
  for (Plane rest = regions->solid[side]; any(rest);) {
    Plane group = flood_fill(lowest(rest), connected), stones = both(group, rest);
    rest = without(rest, group);
    int half_eyes = 0;
    for (Plane eyes = both(group, regions->eye_space[side]); any(eyes);) {
      Plane eye = flood_fill(lowest(eyes), eyes);
      half_eyes += evaluate_eye_space(regions, side, eye, false_eyes, &eye_spaces);
      eyes = without(eyes, eye);
    }
    if (!(chains->view->senses & SENSE_GROUPS)) continue;
    Plane near = both(dilate(dilate(stones, regions->space), regions->space), regions->space);
    Plane room = either(without(near, regions->territory[!side]), both(group, regions->space));
    int safety = safety_of(half_eyes, popcount(room));
    record_group(&groups, near, safety, popcount(stones));
    include(&regions->alive, only_if(safety == SAFETY_ALIVE, stones));
  }
  write_groups(&groups, side, out);
  if (chains->view->senses & SENSE_EYES)
    write_numbers(&eye_spaces, out->values[FEATURE_EYE_SPACE + side]);
}

/* Sets FEATURE_NEW_EYES on the moves that would close an eye, or secure one by taking its last
 * diagonal. The value is 1 if the opponent could still make that eye false, 2 if not, and 3 for a
 * move that makes more than one eye. */
static inline void find_new_eyes(const Chains *chains, const Regions *regions, int side,
                                 GoFeatures *out) {
  Counts gaps = count_neighbours(without(chains->board, regions->solid[side]));
  Counts open_diagonals = count_diagonals(
      without(chains->board, either(regions->solid[side], regions->eye_space[side])));
  Plane eye_points =
      without(without(regions->space, gaps.two), false_eye_points(chains, regions, side));
  Plane opposed = count_diagonals(regions->solid[!side]).one;
  Plane could_be_false =
      either(either(both(open_diagonals.one, chains->edge), open_diagonals.three),
             both(open_diagonals.two, opposed));
  Plane unclosed = both(eye_points, gaps.one);
  Counts closes = count_neighbours(unclosed);
  Counts secures = count_diagonals(without(both(eye_points, could_be_false), gaps.one));
  Numbers made = {{closes.one}};
  set_number(&made, either(secures.one, neighbours(without(unclosed, could_be_false))), 2);
  set_number(&made, either(either(closes.two, secures.two), both(closes.one, secures.one)), 3);
  write_numbers(&made, out->values[FEATURE_NEW_EYES + side]);
}

static inline void find_regions(const Chains *chains, Regions *regions, GoFeatures *out) {
  unsigned senses = chains->view->senses;
  regions->alive = EMPTY_PLANE;
  find_territory(chains, regions);
#pragma GCC unroll 1
  for (int side = OWN; side <= OPPONENT; side++) {
    find_eye_space(chains, regions, side);
    if (senses & (SENSE_GROUPS | SENSE_EYES)) find_groups(chains, regions, side, out);
    if (senses & SENSE_EYES) find_new_eyes(chains, regions, side, out);
  }
}
