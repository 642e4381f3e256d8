/* A position as features of the cells of a board, for models that look at it with convolutions.
 *
 * Features are categorical: a cell has a short list of them, each a number that a model can look up
 * in a table of embeddings. Everything is from the side to play. Cells are numbered along the rows.
 *
 * A game may give features of its own, in its slots `board_layout` and `board_features`. Any other
 * game that has inputs gets them from those: each pair of a plane and a value is a feature. Inputs
 * that fill no whole plane are features of every cell, and a game that declares no board is one
 * cell.
 */
#pragma once

#include <string.h>

#include "base/game.h"

enum { BOARD_MAX_ENTRIES = 20000, BOARD_NUMBERS = 4, BOARD_EVERYWHERE = UINT16_MAX };

/* What a model's shape depends on. It need not depend on the size of the board. */
struct BoardLayout {
  int features; /* all are numbered below this */
  /* How many moves there may be on one cell, and how many lie nowhere. If the first is 0, all lie
   * nowhere. Otherwise a planar game says where each lies. In any other, move m lies on cell
   * m / cell_moves if that is on the board, and only the pass lies nowhere. */
  int cell_moves, other_moves;
  /* 1, or the count of board_symmetries. A game with more has at most one move on a cell. */
  int symmetries;
  /* For a board on which nobody has said where the moves lie: its cells, since a model must learn
   * how much each of them bears on each move. Otherwise 0. */
  int mixed_cells;
};

struct BoardFeatures {
  int columns, rows;
  float numbers[BOARD_NUMBERS]; /* real inputs about the whole position, near 1 in size, or 0 */
  float bonus; /* the points of the side to play, less its opponent's, that are not for cells */
  int count;
  struct {
    uint16_t cell; /* or BOARD_EVERYWHERE */
    uint16_t feature;
  } entries[BOARD_MAX_ENTRIES];
};

static inline void board_begin(BoardFeatures *features, int columns, int rows) {
  features->columns = columns;
  features->rows = rows;
  memset(features->numbers, 0, sizeof features->numbers);
  features->bonus = 0;
  features->count = 0;
}

static inline void board_add(BoardFeatures *features, int cell, int feature) {
  features->entries[features->count].cell = (uint16_t)cell;
  features->entries[features->count++].feature = (uint16_t)feature;
}

/* These two take a game that has inputs. */
BoardLayout board_layout_of(const Game *game);
bool board_features_of(const Game *game, BoardFeatures *features, Error *error);

/* The last board that each Colour saw in a planar game: the signs of the first plane, as Colours.
 * Each side has its own, because a game may turn the board for one of them. This takes moves back.
 */
bool board_final_owners(Game *game, uint8_t owners[2][GAME_MAX_CELLS], Error *error);

/* A turn of the board is any sum of these three, done in this order. 0 leaves it as it is. */
enum { BOARD_MIRROR = 1, BOARD_FLIP = 2, BOARD_TRANSPOSE = 4, BOARD_TURNS = 8 };

enum { BOARD_RECTANGLE_SYMMETRIES = 0x0F, BOARD_ALL_SYMMETRIES = 0xFF };

/* A bit for each turn that is a symmetry of the game, 0 included. */
unsigned board_symmetries(const Game *game);

/* The turn of the n-th such bit, counting from 0. */
static inline int board_nth_symmetry(unsigned symmetries, int n) {
  for (; n > 0; n--) symmetries &= symmetries - 1;
  return __builtin_ctz(symmetries);
}

/* Where a turn takes a cell. */
static inline int board_turn_cell(int cell, int columns, int rows, int symmetry) {
  int x = cell % columns, y = cell / columns;
  if (symmetry & BOARD_MIRROR) x = columns - 1 - x;
  if (symmetry & BOARD_FLIP) y = rows - 1 - y;
  return symmetry & BOARD_TRANSPOSE ? x * rows + y : y * columns + x;
}
