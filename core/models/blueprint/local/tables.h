/* The fast path for linear neurons that see Go's features. One row of their matrix is a table for
 * each feature, ring and shape, so a move's sum is a few lookups in each. The tables are scaled so
 * that no sum overflows 16 bits, and every kernel gives the same bits. */
#pragma once

#include "base/simd.h"
#include "games/go/features/features.h"

enum { WINDOW_RINGS = 4 };

/* The last two of the window's rings are mirror images, and so are one. */
static inline int ring_of(int window_point) {
  return window_point / 4 < WINDOW_RINGS ? window_point / 4 : WINDOW_RINGS - 1;
}

/* A shape is three points of the window, in every place that turning the board takes them to. Its
 * value is a number in base 3, with a digit for each point: 1 for an own stone, 2 for an opposing
 * one, and otherwise 0. The first SYMMETRIC_SHAPES are their own mirror images. */
enum { SHAPES = 5, SYMMETRIC_SHAPES = 3, SHAPE_PLACES = 24, SHAPE_VALUES = 27 };

typedef struct {
  uint8_t shape, points[3];
} ShapePlace;

/* clang-format off */
static const ShapePlace SHAPE_AT[SHAPE_PLACES] = {
    /* A diagonal point, between the two that are beside both it and the move. */
    {0, {0, 4, 1}}, {0, {1, 5, 2}}, {0, {2, 6, 3}}, {0, {3, 7, 0}},
    /* A point beside the move, between two diagonal ones. */
    {1, {7, 0, 4}}, {1, {4, 1, 5}}, {1, {5, 2, 6}}, {1, {6, 3, 7}},
    /* Three of the points beside it. */
    {2, {3, 0, 1}}, {2, {0, 1, 2}}, {2, {1, 2, 3}}, {2, {2, 3, 0}},
    /* A line through it: one point behind, and two ahead. */
    {3, {2, 0, 8}}, {3, {3, 1, 9}}, {3, {0, 2, 10}}, {3, {1, 3, 11}},
    /* The two points on the way to a knight's move, and that. */
    {4, {0, 4, 12}}, {4, {1, 5, 13}}, {4, {2, 6, 14}}, {4, {3, 7, 15}},
    {4, {0, 7, 16}}, {4, {1, 4, 17}}, {4, {2, 5, 18}}, {4, {3, 6, 19}}};
/* clang-format on */

static inline uint8_t shape_digit(uint8_t code) {
  return (uint8_t)((code >= CODE_STONES) + (code >= CODE_STONES + STONE_STATES));
}

enum { RING_TABLES = FEATURE_COUNT, SHAPE_TABLES = RING_TABLES + WINDOW_RINGS };
enum { TABLES = SHAPE_TABLES + SHAPES, TABLE_SIZE = 32 };

typedef struct {
  _Alignas(64) int16_t terms[TABLES][TABLE_SIZE];
  int32_t bias;
  double one; /* what a logit of 1 is */
} Tables;

/* Sets the sum of each candidate. */
void tables_sum(const Tables *tables, const GoFeatures *found, Simd simd, int32_t *sums);

/* What a kernel works on. Vector kernels look up every point of the board, in blocks of
 * FEATURES_BLOCK, which takes less time than the portable one does for just the candidates. */
typedef struct {
  const Tables *tables;
  const GoFeatures *found;
  int offsets[FEATURES_WINDOW];
  int first_cell, end_cell;                        /* of the board, in the grid of codes */
  uint8_t digits[FEATURES_CELLS + FEATURES_BLOCK]; /* that grid, as shapes see it */
  /* A kernel sets these: the sums of the features, and of the rings and shapes. */
  int16_t by_slot[FEATURES_SLOTS], by_cell[FEATURES_CELLS];
} Lookups;

void look_up_avx2(Lookups *job);
void look_up_avx512(Lookups *job);
