/* The tuples of an n-tuple network, and the text that describes them.
 *
 * A table has a weight for each way to fill the cells of a tuple. Its images are the tuples that
 * share those weights. The text is a list of terms, joined by +:
 *
 *   4            every straight line of 4 cells, diagonals included
 *   2x3          every block of 2 cells by 3, either way round
 *   [1 2 9]      one tuple, whose cells are numbered from 1 along the rows
 *   [1 2/8 7]    one table with exactly these images; [1 2/] has only the one
 *
 * The first three share each table among all its images under the board's symmetries.
 */
#pragma once

#include "base/error.h"
#include "base/game.h"

#define TUPLES_USUAL "4+2x2"

enum {
  TUPLES_MAX_LENGTH = 16,
  TUPLES_MAX_TABLES = 4096,
  TUPLES_MAX_IMAGES = 7168, /* of all the tables */
  TUPLES_MAX_CELLS = 24576, /* of all the images */
  TUPLES_MAX_WEIGHTS = 50000000,
};

typedef struct {
  int rows, columns;
  unsigned symmetries; /* as board_symmetries gives them */
  int states;          /* of one cell */
} TupleBoard;

typedef struct {
  uint8_t length, images;
} TupleTable;

/* The tables' weights lie end to end, and so do their images' cells. A weight's place in its table
 * is the number whose digits are the cells' states, with the first cell most significant. */
typedef struct {
  int table_count, image_count, cell_count, weight_count;
  TupleTable tables[TUPLES_MAX_TABLES];
  uint16_t cells[TUPLES_MAX_CELLS];
} Tuples;

/* Fails with ERROR_MISUSE. The terms of TUPLES_USUAL shrink to fit a small board. */
bool tuples_read(Tuples *tuples, const char *text, const TupleBoard *board, Error *error);

/* The weights in a table of that length. */
static inline int64_t tuples_table_size(int states, int length) {
  int64_t size = 1;
  for (int i = 0; i < length && size <= TUPLES_MAX_WEIGHTS; i++) size *= states;
  return size;
}
