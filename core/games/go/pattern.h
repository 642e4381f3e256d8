/* Local patterns, matched at every point of the board at once.
 *
 * A pattern is a list of cells around an empty point, in one orientation. The board is turned into
 * a bit plane for each kind of cell, so that testing one cell everywhere is a shift and an AND.
 */
#pragma once

#include "games/go/board.h"

enum { GO_PATTERN_REACH = 4 };

/* What a cell may hold. GoCell.allowed is a set of these bits. */
enum {
  GO_CELL_OWN = 1,
  GO_CELL_OPPOSING = 2,
  GO_CELL_EMPTY = 4,
  GO_CELL_OFF_BOARD = 8,
  GO_CELL_KINDS = 16
};

typedef struct {
  int8_t dx, dy; /* each at most GO_PATTERN_REACH from the point */
  uint8_t allowed;
} GoCell;

enum { GO_PATTERN_CELLS = (2 * GO_PATTERN_REACH + 1) * (2 * GO_PATTERN_REACH + 1) };

typedef struct {
  int label; /* positive, and the same for all orientations of one diagram */
  int count;
  GoCell cells[GO_PATTERN_CELLS];
} GoPattern;

/* Sets labels[point] to the label of the first pattern that matches there for `colour`, or 0. */
void go_match_patterns(const GoBoard *board, Colour colour, const GoPattern *patterns, size_t count,
                       int labels[GO_MAX_POINTS]);
