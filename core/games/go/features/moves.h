/* Stage 4 of feature extraction: the rest of each move's features. This file also runs all the
 * stages; small.c, medium.c and large.c each compile it for one PLANE_SIZE. */
#pragma once

#include <stdlib.h>

#include "base/simd.h"
#include "games/go/features/groups.h"
#include "games/go/features/tactics.h"

enum { GRID = PLANE_SIZE + FEATURES_REACH, MARGIN = FEATURES_REACH * GRID + FEATURES_REACH };

/* The empty points, except the ko point, suicides, and the mover's eyes as go_board_eye defines
 * them. */
static inline Plane candidate_points(const Chains *chains) {
  Counts diagonals = count_diagonals(chains->stones[OPPONENT]);
  Plane false_eyes = either(diagonals.two, both(diagonals.one, chains->edge));
  Plane open = both(chains->empty,
                    either(false_eyes, neighbours(without(chains->board, chains->stones[OWN]))));
  Plane breath = either(without(chains->stones[OWN], chains->in_atari),
                        both(chains->stones[OPPONENT], chains->in_atari));
  open = both(open, neighbours(either(breath, chains->empty)));
  const GoBoard *board = chains->view->board;
  if (board->ko == GO_NOWHERE) return open;
  return without(open, singleton(cell_at(board->ko % board->size, board->ko / board->size)));
}

/* Lists the candidates, with FEATURE_PLACE and FEATURE_RECENT. The first is an index for the
 * unordered pair of distances from the two nearest edges, each capped at 4. The second is from 1
 * (adjacent) to 7, or 0 if the last move is further away. */
static inline void list_moves(const Chains *chains, Plane moves, Plane optional, GoFeatures *out) {
  static const uint8_t places[5][5] = {
      {14, 13, 12, 11, 10}, {13, 9, 8, 7, 6}, {12, 8, 5, 4, 3}, {11, 7, 4, 2, 1}, {10, 6, 3, 1, 0}};
  static const uint8_t distances[6][8] = {
      {0, 1, 3, 6, 7}, {1, 2, 4, 6, 7}, {3, 4, 5, 7}, {6, 6, 7}, {7, 7}};
  enum { FAR_AWAY = 2 * GO_MAX_SIZE };
  const GoView *view = chains->view;
  int size = view->board->size;
  uint8_t lines[PLANE_SIZE], across[2][PLANE_SIZE], up[2][PLANE_SIZE];
  for (int i = 0; i < size; i++) lines[i] = (uint8_t)at_most(at_most(i, size - 1 - i), 4);
  for (int side = OWN; side <= OPPONENT; side++) {
    int last = view->last[view->colour ^ side];
    bool seen = last != GO_PASS && view->senses & SENSE_RECENCY;
    int x = seen ? last % size : FAR_AWAY, y = seen ? last / size : FAR_AWAY;
    for (int i = 0; i < PLANE_SIZE; i++) {
      across[side][i] = (uint8_t)at_most(abs(i - x), 5);
      up[side][i] = (uint8_t)at_most(abs(i - y), 5);
    }
  }
  uint16_t cells[CELLS];
  int count = out->count = list_cells(moves, cells);
  for (int i = 0; i < count; i++) {
    int x = column_of(cells[i]), y = row_of(cells[i]), slot = slot_of(cells[i]);
    out->candidates[i] = (Candidate){(Move)(y * size + x), (uint16_t)slot,
                                     (uint16_t)(MARGIN + y * GRID + x), has(&optional, cells[i])};
    out->values[FEATURE_PLACE][slot] = places[lines[x]][lines[y]];
    for (int side = OWN; side <= OPPONENT; side++)
      out->values[FEATURE_RECENT + side][slot] = distances[across[side][x]][up[side][y]];
  }
}

enum { GAIN_STEPS = TERRITORY_STEPS - 1 };

/* The cells that have a cell of the set so far to their right and above them. */
static inline Plane with_offset(Plane a, int across, int up) {
  for (int i = 0; i < abs(across); i++) a = with_across(a, across);
  for (int i = 0; i < abs(up); i++) a = with_up(a, up);
  return a;
}

/* Sets FEATURE_GAIN. A side's gain is the points outside its territory that a stone here would
 * reach no later than the other side does, so that they would change hands or become contested.
 * In so few steps, a point is reached by a shortest path or not at all. */
static inline void add_gain(const Regions *regions, int side, GoFeatures *out) {
  static const uint8_t most_in_class[] = {0, 1, 2, 4, 6, 9, 13, 17, 22};
  Plane outside = without(regions->space, regions->territory[side]), gainable[GAIN_STEPS + 1];
  for (int n = 0; n <= GAIN_STEPS; n++)
    gainable[n] = n < 2 ? outside : without(outside, regions->within[!side][n - 2]);

  Numbers gain = {{outside}}, classes = {0};
  /* Each quarter turn of the board has the offsets that are x ahead and y to the left. */
#pragma GCC unroll 4
  for (int turn = 0; turn < 4; turn++) {
    int cosine = (1 - turn) % 2, sine = (2 - turn) % 2;
    Plane reaches[GAIN_STEPS + 1][GAIN_STEPS + 1];
#pragma GCC unroll 4
    for (int x = 0; x <= GAIN_STEPS; x++) {
#pragma GCC unroll 4
      for (int y = 0; x + y <= GAIN_STEPS; y++) {
        int across = x * cosine - y * sine, up = x * sine + y * cosine;
        Plane found = with_offset(regions->space, across, up);
        if (x + y > 0)
          found = both(found, either(reaches[x - (x > 0)][y - (x == 0)],
                                     reaches[x - (y == 0)][y - (y > 0)]));
        reaches[x][y] = found;
        if (x > 0) add_one(&gain, both(found, with_offset(gainable[x + y], across, up)));
      }
    }
  }
#pragma GCC unroll 9
  for (int n = 0; n < (int)sizeof most_in_class; n++)
    set_number(&classes, above(&gain, most_in_class[n]), n + 1);
  write_numbers(&classes, out->values[FEATURE_GAIN + side]);
}

/* FEATURE_DISTANCE is four times the mover's distance, plus the opponent's. Each is from 0, for a
 * point beside a solid stone, to 3. */
static inline void add_distances(const Regions *regions, GoFeatures *out) {
  Numbers distances = {0};
  for (int side = OWN; side <= OPPONENT; side++) {
    const Plane *within = regions->within[side];
    Plane *digits = &distances.digits[side == OWN ? 2 : 0];
    digits[0] = without(regions->space, just_one(within[0], just_one(within[1], within[2])));
    digits[1] = without(regions->space, within[1]);
  }
  write_numbers(&distances, out->values[FEATURE_DISTANCE]);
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

/* Sets the point codes, in a grid with a margin of CODE_EDGE. */
static inline void add_codes(const Chains *chains, const Regions *regions, GoFeatures *out) {
  Numbers codes = {0};
  for (int side = OWN; side <= OPPONENT; side++) {
    int first = CODE_STONES + side * STONE_STATES;
    const Plane *by_liberties = chains->by_liberties[side];
    if (chains->view->senses & SENSE_TERRITORY)
      set_number(&codes, both(regions->territory[side], chains->empty), CODE_TERRITORY + side);
    set_number(&codes, chains->stones[side], first + 3);
    for (int n = 0; n < 4; n++) set_number(&codes, by_liberties[n], first + n - (n > 0));
    set_number(&codes, without(both(regions->alive, chains->stones[side]), by_liberties[1]),
               first + STONE_ALIVE);
  }
  for (int i = 0; i < PAIRS; i++) codes.digits[0].pairs[i] |= ~chains->board.pairs[i] * CODE_EDGE;
  uint8_t bytes[CELLS];
  write_numbers(&codes, bytes);
  memset(out->codes, CODE_EDGE, 2 * MARGIN + PLANE_SIZE * GRID + FEATURES_BLOCK - FEATURES_REACH);
#pragma GCC unroll 10
  for (int y = 0; y < PLANE_SIZE; y++)
    for (int x = 0; x < PLANE_SIZE; x++)
      out->codes[MARGIN + y * GRID + x] = bytes[slot_of(cell_at(x, y))];
  out->size = chains->view->board->size;
  out->stride = GRID;
}

static inline void extract(const GoView *view, GoFeatures *out) {
  _Static_assert((int)CELLS <= FEATURES_SLOTS, "every cell has a slot");
  Chains chains;
  Regions regions;
  chains.view = view;
  out->slots = CELLS;
  if (view->senses != SENSE_ALL)
    for (int feature = 0; feature < MOVE_FEATURES; feature++)
      memset(out->values[feature], 0, CELLS);
  find_chains(&chains);
  find_regions(&chains, &regions, out);
  add_whole_board(&chains, &regions, out);
  add_codes(&chains, &regions, out);
  if (view->senses & SENSE_TERRITORY) {
    add_distances(&regions, out);
#pragma GCC unroll 1
    for (int side = OWN; side <= OPPONENT; side++) add_gain(&regions, side, out);
  }
  /* A self-atari is optional, and so is a move in an own eye space that holds no opposing stone. */
  Plane moves = candidate_points(&chains), eyes = regions.eye_space[OWN];
  eyes = without(eyes, flood_fill(both(eyes, chains.stones[OPPONENT]), eyes));
  list_moves(&chains, moves, either(add_tactics(&chains, moves, out), eyes), out);
}

#if defined(SIMD_X86) && !defined(GOLUA_PLAIN_FEATURES)
/* The same code, compiled for processors that have wide vectors and can count bits in one
 * instruction, which baseline x86-64 cannot. Sanitizers take minutes to compile so large a
 * function, so their builds define GOLUA_PLAIN_FEATURES and test the plain version. */
__attribute__((flatten, target("avx2,popcnt,bmi,bmi2"))) static void
extract_with_avx2(const GoView *view, GoFeatures *out) {
  extract(view, out);
}

/* Few processors need this one, so it is compiled small, and quickly. */
__attribute__((cold, noinline)) static void extract_without(const GoView *view, GoFeatures *out) {
  extract(view, out);
}
#endif

static inline void extract_in_planes(const GoView *view, GoFeatures *out) {
#if defined(SIMD_X86) && !defined(GOLUA_PLAIN_FEATURES)
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2"))
    extract_with_avx2(view, out);
  else
    extract_without(view, out);
#else
  extract(view, out);
#endif
}
