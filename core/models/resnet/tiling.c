#include "models/resnet/tiling.h"

#include <stdlib.h>

/* Fills in a place of the order, and gives the taps that are on the board. */
static unsigned place_cell(Tiling *tiling, int place, int x, int y) {
  unsigned taps = 0;
  tiling->order[place].cell = (uint16_t)(y * tiling->columns + x);
  for (int tap = 0; tap < TAPS; tap++) {
    int column = x + tap % 3 - 1, row = y + tap / 3 - 1;
    bool inside = column >= 0 && column < tiling->columns && row >= 0 && row < tiling->rows;
    tiling->order[place].sources[tap] =
        (uint16_t)(inside ? row * tiling->columns + column : tiling->cells);
    taps |= (unsigned)inside << tap;
  }
  return taps;
}

/* Divides a rectangle into tiles of nearly equal sizes, since a small tile waits on its sums. */
static void add_tiles(Tiling *tiling, int *placed, int left, int top, int width, int height,
                      int tile_cells) {
  if (width <= 0 || height <= 0) return;
  int cells = width * height, done = 0;
  for (int tiles = (cells + tile_cells - 1) / tile_cells; tiles > 0; tiles--) {
    Tile tile = {.first = (uint16_t)*placed, .count = (uint16_t)((cells - done) / tiles)};
    for (int i = 0; i < tile.count; i++, done++)
      tile.taps |= place_cell(tiling, (*placed)++, left + done % width, top + done / width);
    tiling->tiles[tiling->tile_count++] = tile;
  }
}

static Overlap overlap_of(int columns, int rows, int tap) {
  int right = tap % 3 - 1, down = tap / 3 - 1;
  Overlap overlap = {.first = (down < 0) * columns + (right < 0),
                     .runs = rows - abs(down),
                     .length = columns - abs(right),
                     .shift = down * columns + right};
  if (right == 0) { /* Whole rows make one run. */
    overlap.length *= overlap.runs;
    overlap.runs = 1;
  }
  if (overlap.length == 0) overlap.runs = 0;
  return overlap;
}

/* Each edge has tiles of its own, which need only six taps. That saves 13% of the work on 9x9. */
void tiling_plan(Tiling *tiling, int columns, int rows, int tile_cells) {
  tiling->columns = columns;
  tiling->rows = rows;
  tiling->cells = columns * rows;
  for (int tap = 0; tap < TAPS; tap++) tiling->overlaps[tap] = overlap_of(columns, rows, tap);

  int placed = 0;
  tiling->tile_count = 0;
  add_tiles(tiling, &placed, 0, 0, columns, 1, tile_cells);
  add_tiles(tiling, &placed, 0, 1, 1, rows - 2, tile_cells);
  add_tiles(tiling, &placed, 1, 1, columns - 2, rows - 2, tile_cells);
  if (columns > 1) add_tiles(tiling, &placed, columns - 1, 1, 1, rows - 2, tile_cells);
  if (rows > 1) add_tiles(tiling, &placed, 0, rows - 1, columns, 1, tile_cells);
}
