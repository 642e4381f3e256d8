/* The order of work for a 3x3 convolution on one size of board.
 *
 * A tap is one of the nine places of the window, numbered along its rows. Boards are stored without
 * padding, and have one extra cell of zeros after the last, which stands for everything off the
 * board. A product with zero changes no bit of a sum, so kernels may leave those out, and the
 * tiling affects only speed.
 */
#pragma once

#include "base/game.h"

enum { TAPS = 9, TILE_MAX_CELLS = 9 };

/* A cell, with the cell under each of its taps. */
typedef struct {
  uint16_t cell, sources[TAPS];
} Window;

/* Cells whose sums a kernel keeps in registers together. */
typedef struct {
  uint16_t first, count; /* a range of the tiling's `order` */
  uint16_t taps;         /* a bit for each tap that is on the board for any of those cells */
} Tile;

/* The cells for which one tap is on the board, as runs of consecutive cells that start a row apart.
 */
typedef struct {
  int first, runs, length;
  int shift; /* from such a cell to the one under the tap */
} Overlap;

typedef struct {
  int columns, rows, cells;
  Overlap overlaps[TAPS];
  int tile_count;
  Tile tiles[GAME_MAX_CELLS];
  Window order[GAME_MAX_CELLS];
} Tiling;

/* No tile has more than `tile_cells`, which is at most TILE_MAX_CELLS. */
void tiling_plan(Tiling *tiling, int columns, int rows, int tile_cells);
