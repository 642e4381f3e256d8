/* Stage 3 of feature extraction: the features of each move, from the chains and the groups. This
 * file also runs the three stages; small.c, medium.c and large.c each compile it for one
 * PLANE_SIZE. */
#pragma once

#include <stdlib.h>

#include "games/go/features/groups.h"

/* Classes a number of stones: 0 for one, 1 for two or three, 2 for four to six, and 3 for more. */
static inline int size_class(int stones) { return (stones > 1) + (stones > 3) + (stones > 6); }

/* The value of FEATURE_PLACE: an index for the unordered pair of distances from the two nearest
 * edges, each capped at 4. */
static inline int place_of(int size, int x, int y) {
  int across = at_most(at_most(x, size - 1 - x), 4), up = at_most(at_most(y, size - 1 - y), 4);
  int far = 4 - at_most(across, up), near = 4 - (across + up - at_most(across, up));
  return far * (far + 1) / 2 + near;
}

/* The value of FEATURE_RECENT for an offset from a last move: from 1 (adjacent) to 7, or 0 if the
 * offset is larger. */
static inline int distance_class(int across, int up) {
  static const uint8_t classes[6][6] = {
      {0, 1, 3, 6, 7}, {1, 2, 4, 6, 7}, {3, 4, 5, 7}, {6, 6, 7}, {7, 7}};
  return classes[at_most(abs(across), 5)][at_most(abs(up), 5)];
}

/* The result of playing a stone: its chain, the stones that it captures, and the chain's
 * liberties. */
typedef struct {
  Plane chain, captured, liberties;
} AfterMove;

static inline AfterMove after_move(const Chains *chains, int side, Plane stone) {
  Plane targets = both(chains->stones[!side], chains->in_atari);
  AfterMove after = {.chain = flood_fill(stone, chains->stones[side]),
                     .captured = flood_fill(both(neighbours(stone), targets), targets)};
  after.liberties =
      both(neighbours(after.chain), either(without(chains->empty, stone), after.captured));
  return after;
}

static inline int liberties_after(const Chains *chains, int side, int cell, Plane stone,
                                  Plane around) {
  if (chains->adjacent[cell][!side].atari_stones)
    return popcount(after_move(chains, side, stone).liberties);
  Plane liberties = either(chains->adjacent[cell][side].liberties, both(around, chains->empty));
  return popcount(without(liberties, stone));
}

/* The value of FEATURE_JOINS: 1 for extending one chain, or 2 if that chain is large; 3 for joining
 * chains that share another liberty; and for joining chains that share none, 4 if they have few
 * stones or 5 if many. */
static inline int joins_of(const Adjacent *adjacent) {
  if (adjacent->count < 2) return adjacent->count + (adjacent->stones > 3);
  return popcount(adjacent->liberties) <= adjacent->liberty_sum ? 3 : 4 + (adjacent->stones > 3);
}

/* Whether a stone of `side`, whose chain would have two liberties, would be captured in a
 * ladder. */
static inline bool walks_into_ladder(const Chains *chains, int side, Plane stone) {
  if (!(chains->view->senses & SENSE_LADDERS)) return false;
  AfterMove after = after_move(chains, side, stone);
  Ladder ladder = {after.chain,
                   either(chains->stones[side], stone),
                   without(chains->stones[!side], after.captured),
                   either(without(chains->empty, stone), after.captured),
                   after.liberties,
                   0};
  return ladder_captures(ladder);
}

/* The value of FEATURE_RESCUE: 1 for a failed attempt to save stones in atari, 2 to 5 (by size) for
 * saving them, and 6 to 9 for saving stones that a ladder would capture. */
static inline int rescue_of(const Chains *chains, int cell, Plane stone, bool safe) {
  Plane own = chains->stones[OWN], touched = neighbours(stone);
  if (chains->adjacent[cell][OPPONENT].atari_stones)
    touched = either(touched, neighbours(after_move(chains, OWN, stone).captured));
  Plane in_atari = both(own, chains->in_atari), laddered = both(own, chains->laddered);
  if (any(both(touched, in_atari)))
    return safe ? 2 + size_class(popcount(flood_fill(both(touched, in_atari), in_atari))) : 1;
  if (!safe || !any(both(touched, laddered))) return 0;
  return 6 + size_class(popcount(flood_fill(both(touched, laddered), laddered)));
}

/* The value of FEATURE_ATARI without ladders: 0 for no atari, 1 to 3 by the size of the one chain
 * put in atari, and 4 for more than one chain. */
static inline int atari_of(const Adjacent *targets) {
  if (targets->two_liberty_chains > 1) return 4;
  return targets->two_liberty_chains + at_most(size_class(targets->two_liberty_stones), 2);
}

static inline void add_tactics(const Chains *chains, int cell, const int liberties[2],
                               uint8_t *features) {
  const Adjacent *adjacent = chains->adjacent[cell], *opposing = &adjacent[OPPONENT];
  Plane stone = singleton(cell);
  for (int side = OWN; side <= OPPONENT; side++) {
    static const uint8_t classes[7] = {4, 1, 2, 3, 0, 5, 6}; /* 0 is for four, the most ordinary */
    features[FEATURE_LIBERTIES + side] = classes[at_most(liberties[side], 6)];
    features[FEATURE_WEAKEST + side] = adjacent[side].fewest_liberties;
    features[FEATURE_JOINS + side] = (uint8_t)joins_of(&adjacent[side]);
  }
  int size = 1 + adjacent[OWN].stones;
  bool laddered = liberties[OWN] == 2 && walks_into_ladder(chains, OWN, stone);
  /* A cut that a ladder would capture needs no defence, so it has a value of its own. */
  if (liberties[OPPONENT] == 2 && adjacent[OWN].count > 1 &&
      walks_into_ladder(chains, OPPONENT, stone))
    features[FEATURE_LIBERTIES + OPPONENT] = 7;
  int risk = 0;
  if (liberties[OWN] == 1)
    risk = 1 + size_class(size);
  else if (laddered)
    risk = 5 + size_class(size);
  features[FEATURE_RISK] = (uint8_t)risk;
  if (opposing->atari_stones) {
    bool ko = opposing->atari_stones == 1 && size == 1 && liberties[OWN] == 1;
    bool doomed = any(both(neighbours(stone), both(chains->doomed, chains->stones[OPPONENT])));
    features[FEATURE_CAPTURE] =
        (uint8_t)(ko ? 1 : 2 + 4 * doomed + size_class(opposing->atari_stones));
  }
  if (opposing->atari_stones || adjacent[OWN].atari_stones || adjacent[OWN].two_liberty_stones)
    features[FEATURE_RESCUE] =
        (uint8_t)rescue_of(chains, cell, stone, !features[FEATURE_RISK] || opposing->atari_stones);
  features[FEATURE_ATARI + OWN] =
      (uint8_t)(has(&chains->ladder_ataris, cell) ? 5 + size_class(opposing->two_liberty_stones)
                                                  : atari_of(opposing));
  features[FEATURE_ATARI + OPPONENT] = (uint8_t)atari_of(&adjacent[OWN]);
}

/* Sets FEATURE_DISTANCE and FEATURE_GAIN. A side's gain is the points outside its territory that a
 * stone here would reach no later than the other side does, so that they would change hands or
 * become contested. */
static inline void add_territory(const Regions *regions, int cell, uint8_t *features) {
  static const uint8_t classes[24] = {0, 1, 2, 3, 3, 4, 4, 5, 5, 5, 6, 6,
                                      6, 6, 7, 7, 7, 7, 8, 8, 8, 8, 8, 9};
  Plane reached = singleton(cell), gained[2] = {reached, reached};
  int steps[2] = {0, 0};
  for (int n = 0; n < TERRITORY_STEPS - 1; n++) {
    reached = dilate(reached, regions->space);
    for (int side = OWN; side <= OPPONENT; side++) {
      gained[side] =
          either(gained[side], n ? without(reached, regions->within[!side][n - 1]) : reached);
      steps[side] += !has(&regions->within[side][n], cell);
    }
  }
  features[FEATURE_DISTANCE] = (uint8_t)(4 * steps[OWN] + steps[OPPONENT]);
  for (int side = OWN; side <= OPPONENT; side++)
    features[FEATURE_GAIN + side] =
        classes[at_most(popcount(without(gained[side], regions->territory[side])), 23)];
}

/* Sets the phase, by the share of points that hold stones, and the lead, by stones and
 * territory. */
static inline void add_whole_board(const Chains *chains, const Regions *regions, GoFeatures *out) {
  const GoView *view = chains->view;
  int points = view->board->points, stones = points - view->board->empty_count;
  out->phase = (uint8_t)((12 * stones > points) + (4 * stones > points) +
                         (5 * stones > 2 * points) + (5 * stones > 3 * points));
  int lead = popcount(either(regions->solid[OWN], regions->territory[OWN])) -
             popcount(either(regions->solid[OPPONENT], regions->territory[OPPONENT]));
  lead += view->colour == BLACK ? -view->komi : view->komi;
  int clear = 16 * abs(lead) > points, far = 5 * abs(lead) > points;
  out->lead = (uint8_t)(view->senses & SENSE_TERRITORY && clear ? 1 + far + 2 * (lead < 0) : 0);
}

enum { GRID = PLANE_SIZE + FEATURES_REACH, MARGIN = FEATURES_REACH * GRID + FEATURES_REACH };

/* Copies the point codes into a grid with a margin of CODE_EDGE. */
static inline void add_codes(const Chains *chains, GoFeatures *out) {
  int size = chains->view->board->size;
  memset(out->codes, CODE_EDGE, MARGIN);
  for (int y = 0; y < size; y++) {
    uint8_t *row =
        memcpy(&out->codes[MARGIN + y * GRID], &chains->codes[cell_at(0, y)], PLANE_SIZE);
    memset(row + size, CODE_EDGE, FEATURES_REACH * GRID + GRID);
  }
  out->stride = GRID;
}

/* The empty points, except the ko point and the mover's eyes as go_board_eye defines them. */
static inline Plane candidate_points(const Chains *chains) {
  Counts diagonals = count_diagonals(chains->stones[OPPONENT]);
  Plane false_eyes = either(diagonals.two, both(diagonals.one, chains->edge));
  Plane open = both(chains->empty,
                    either(false_eyes, neighbours(without(chains->board, chains->stones[OWN]))));
  const GoBoard *board = chains->view->board;
  if (board->ko == GO_NOWHERE) return open;
  return without(open, singleton(cell_at(board->ko % board->size, board->ko / board->size)));
}

static inline void extract(const GoView *view, GoFeatures *out) {
  enum { FAR_AWAY = 2 * GO_MAX_SIZE };
  Chains chains;
  Regions regions;
  chains.view = view;
  find_chains(&chains);
  find_regions(&chains, &regions);
  add_whole_board(&chains, &regions, out);
  add_codes(&chains, out);

  int size = view->board->size, last_x[2], last_y[2], count = 0;
  for (int side = OWN; side <= OPPONENT; side++) {
    int last = view->last[view->colour ^ side];
    bool seen = last != GO_PASS && view->senses & SENSE_RECENCY;
    last_x[side] = seen ? last % size : FAR_AWAY;
    last_y[side] = seen ? last / size : FAR_AWAY;
  }
  /* The mover's eye spaces that hold no opposing stone. A move inside one is optional. */
  Plane own_eye_space = without(
      regions.eye_space[OWN],
      flood_fill(both(regions.eye_space[OWN], chains.stones[OPPONENT]), regions.eye_space[OWN]));
  for (Plane rest = candidate_points(&chains); any(rest);) {
    int cell = pop_lowest(&rest), x = column_of(cell), y = row_of(cell);
    Plane stone = singleton(cell), around = neighbours(stone);
    int liberties[2] = {liberties_after(&chains, OWN, cell, stone, around),
                        liberties_after(&chains, OPPONENT, cell, stone, around)};
    if (liberties[OWN] == 0) continue;
    Candidate *candidate = &out->candidates[count++];
    uint8_t *features = memcpy(candidate->features, regions.features[cell], MOVE_FEATURES);
    candidate->point = (Move)(y * size + x);
    candidate->cell = (uint16_t)(MARGIN + y * GRID + x);
    candidate->optional = has(&own_eye_space, cell) ||
                          (liberties[OWN] == 1 && !chains.adjacent[cell][OPPONENT].atari_stones);
    features[FEATURE_PLACE] = (uint8_t)place_of(size, x, y);
    for (int side = OWN; side <= OPPONENT; side++)
      features[FEATURE_RECENT + side] = (uint8_t)distance_class(x - last_x[side], y - last_y[side]);
    if (view->senses & SENSE_TACTICS) add_tactics(&chains, cell, liberties, features);
    if (view->senses & SENSE_TERRITORY) add_territory(&regions, cell, features);
  }
  out->count = count;
}

#if defined(__x86_64__) && !defined(GOLUA_PLAIN_FEATURES)
/* The same code, compiled for processors that can count bits and shift by any register in one
 * instruction, which baseline x86-64 cannot. Sanitizers take minutes to compile so large a
 * function, so their builds define GOLUA_PLAIN_FEATURES and test the plain version. */
__attribute__((flatten, target("popcnt,bmi,bmi2"))) static void
extract_with_bmi2(const GoView *view, GoFeatures *out) {
  extract(view, out);
}
#endif

static inline void extract_in_planes(const GoView *view, GoFeatures *out) {
#if defined(__x86_64__) && !defined(GOLUA_PLAIN_FEATURES)
  if (__builtin_cpu_supports("popcnt") && __builtin_cpu_supports("bmi2")) {
    extract_with_bmi2(view, out);
    return;
  }
#endif
  extract(view, out);
}
