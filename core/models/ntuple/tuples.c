#include "models/ntuple/tuples.h"

#include "base/board_features.h"

typedef struct {
  int length;
  uint16_t cells[TUPLES_MAX_LENGTH];
} Tuple;

typedef struct {
  Tuples *tuples;
  const TupleBoard *board;
  const char *at; /* the text that is left */
  bool shrinks;
  Error *error;
} Reader;

static int least(int a, int b) { return a < b ? a : b; }

static bool refuse_text(const Reader *reader) {
  return error_set(reader->error, ERROR_MISUSE,
                   "ntuple: tuples must be lines such as 4, blocks such as 2x2 or cells such as "
                   "[1 2 9], joined by +; it goes wrong at '%.20s'",
                   reader->at);
}

static bool refuse_size(const Reader *reader, int most, const char *what) {
  return error_set(reader->error, ERROR_MISUSE,
                   "ntuple: there may be at most %d %s; choose fewer or shorter tuples", most,
                   what);
}

/* Making tables. */

static bool begin_table(const Reader *reader, int length) {
  Tuples *tuples = reader->tuples;
  int64_t size = tuples_table_size(reader->board->states, length);
  if (tuples->table_count == TUPLES_MAX_TABLES)
    return refuse_size(reader, TUPLES_MAX_TABLES, "tables");
  if (size > TUPLES_MAX_WEIGHTS - tuples->weight_count)
    return refuse_size(reader, TUPLES_MAX_WEIGHTS, "weights");
  tuples->tables[tuples->table_count++] = (TupleTable){.length = (uint8_t)length};
  tuples->weight_count += (int)size;
  return true;
}

static bool add_image(const Reader *reader, const Tuple *image) {
  Tuples *tuples = reader->tuples;
  TupleTable *table = &tuples->tables[tuples->table_count - 1];
  if (table->images == UINT8_MAX) return refuse_size(reader, UINT8_MAX, "images of one table");
  if (tuples->image_count == TUPLES_MAX_IMAGES)
    return refuse_size(reader, TUPLES_MAX_IMAGES, "tuples, with their images");
  if (tuples->cell_count + image->length > TUPLES_MAX_CELLS)
    return refuse_size(reader, TUPLES_MAX_CELLS, "cells in all the tuples and their images");
  for (int i = 0; i < image->length; i++) tuples->cells[tuples->cell_count++] = image->cells[i];
  table->images++;
  tuples->image_count++;
  return true;
}

static int compare(const Tuple *a, const Tuple *b) {
  for (int i = 0; i < a->length; i++)
    if (a->cells[i] != b->cells[i]) return a->cells[i] - b->cells[i];
  return 0;
}

/* The same cells in another order are another image, so that symmetric boards have one value. */
static int find_images(const TupleBoard *board, const Tuple *tuple, Tuple images[BOARD_TURNS]) {
  int count = 0;
  for (int turn = 0; turn < BOARD_TURNS; turn++) {
    if (turn > 0 && !(board->symmetries >> turn & 1)) continue;
    images[count] = *tuple;
    for (int i = 0; i < tuple->length; i++)
      images[count].cells[i] =
          (uint16_t)board_turn_cell(tuple->cells[i], board->columns, board->rows, turn);
    int same = 0;
    while (compare(&images[same], &images[count]) != 0) same++;
    count += same == count;
  }
  return count;
}

static bool add_with_images(const Reader *reader, const Tuple *tuple) {
  Tuple images[BOARD_TURNS];
  int count = find_images(reader->board, tuple, images);
  bool added = begin_table(reader, tuple->length);
  for (int i = 0; i < count && added; i++) added = add_image(reader, &images[i]);
  return added;
}

static void sort_cells(Tuple *tuple) {
  for (int i = 1; i < tuple->length; i++) {
    for (int k = i; k > 0 && tuple->cells[k - 1] > tuple->cells[k]; k--) {
      uint16_t cell = tuple->cells[k];
      tuple->cells[k] = tuple->cells[k - 1];
      tuple->cells[k - 1] = cell;
    }
  }
}

/* Of the tuples that are images of each other, the one with the lowest cells gets the table. Its
 * own cells are in rising order. */
static bool is_lowest(const TupleBoard *board, const Tuple *tuple) {
  Tuple images[BOARD_TURNS];
  for (int i = find_images(board, tuple, images) - 1; i > 0; i--) {
    sort_cells(&images[i]);
    if (compare(&images[i], tuple) < 0) return false;
  }
  return true;
}

/* Adds every placing of a block of `height` rows, each of which starts `slant` columns further
 * right than the one before. */
static bool add_everywhere(const Reader *reader, int height, int width, int slant) {
  const TupleBoard *board = reader->board;
  int drift = slant * (height - 1);
  int first = drift < 0 ? -drift : 0, last = board->columns - width - (drift > 0 ? drift : 0);
  for (int y = 0; y + height <= board->rows; y++) {
    for (int x = first; x <= last; x++) {
      Tuple tuple = {.length = height * width};
      for (int i = 0; i < tuple.length; i++)
        tuple.cells[i] =
            (uint16_t)((y + i / width) * board->columns + x + slant * (i / width) + i % width);
      if (is_lowest(board, &tuple) && !add_with_images(reader, &tuple)) return false;
    }
  }
  return true;
}

static bool add_blocks(const Reader *reader, int height, int width) {
  return add_everywhere(reader, height, width, 0) &&
         (height == width || add_everywhere(reader, width, height, 0));
}

static bool add_lines(const Reader *reader, int length) {
  if (!add_blocks(reader, 1, length)) return false;
  return length == 1 ||
         (add_everywhere(reader, length, 1, 1) && add_everywhere(reader, length, 1, -1));
}

/* Reading the text. */

static char peek(Reader *reader) {
  reader->at += strspn(reader->at, " \t");
  return *reader->at;
}

static bool accept(Reader *reader, char wanted) {
  if (peek(reader) != wanted) return false;
  reader->at++;
  return true;
}

/* A number above 0. One that is too large for anything is read as merely large. */
static bool read_number(Reader *reader, int *number) {
  *number = 0;
  if (peek(reader) < '1' || *reader->at > '9') return refuse_text(reader);
  for (; *reader->at >= '0' && *reader->at <= '9'; reader->at++)
    *number = least(10 * *number + *reader->at - '0', 9999);
  return true;
}

static bool read_cells(Reader *reader, Tuple *tuple) {
  int cells = reader->board->rows * reader->board->columns;
  tuple->length = 0;
  do {
    int cell = 0;
    if (!read_number(reader, &cell)) return false;
    if (cell > cells)
      return error_set(reader->error, ERROR_MISUSE,
                       "ntuple: the board's cells are 1 to %d, so a tuple cannot have %d", cells,
                       cell);
    if (tuple->length == TUPLES_MAX_LENGTH)
      return refuse_size(reader, TUPLES_MAX_LENGTH, "cells in a tuple");
    tuple->cells[tuple->length++] = (uint16_t)(cell - 1);
  } while (peek(reader) != ']' && peek(reader) != '/');
  return true;
}

/* Reads what follows a [. */
static bool read_listed(Reader *reader) {
  Tuple first, image;
  if (!read_cells(reader, &first)) return false;
  if (accept(reader, ']')) return add_with_images(reader, &first);
  if (!begin_table(reader, first.length) || !add_image(reader, &first)) return false;
  while (accept(reader, '/') && peek(reader) != ']') {
    if (!read_cells(reader, &image)) return false;
    if (image.length != first.length)
      return error_set(reader->error, ERROR_MISUSE,
                       "ntuple: a tuple of %d cells cannot have an image of %d", first.length,
                       image.length);
    if (!add_image(reader, &image)) return false;
  }
  return accept(reader, ']');
}

static bool read_term(Reader *reader) {
  if (accept(reader, '[')) return read_listed(reader);
  const TupleBoard *board = reader->board;
  const char *term = reader->at;
  int length = 0, width = 1, tables = reader->tuples->table_count;
  if (!read_number(reader, &length)) return false;
  bool is_block = accept(reader, 'x') || accept(reader, 'X');
  if (is_block && !read_number(reader, &width)) return false;
  if (reader->shrinks) {
    length = least(length, board->rows > board->columns ? board->rows : board->columns);
    width = least(width, least(board->rows, board->columns));
  }
  if (length * width > TUPLES_MAX_LENGTH)
    return refuse_size(reader, TUPLES_MAX_LENGTH, "cells in a tuple");
  if (!(is_block ? add_blocks(reader, length, width) : add_lines(reader, length))) return false;
  if (reader->tuples->table_count > tables) return true;
  return error_set(reader->error, ERROR_MISUSE,
                   "ntuple: the tuple %.*s does not fit on %d rows and %d columns",
                   (int)(reader->at - term), term, board->rows, board->columns);
}

bool tuples_read(Tuples *tuples, const char *text, const TupleBoard *board, Error *error) {
  Reader reader = {tuples, board, text, strcmp(text, TUPLES_USUAL) == 0, error};
  tuples->table_count = tuples->image_count = tuples->cell_count = tuples->weight_count = 0;
  do {
    if (!read_term(&reader)) return false;
  } while (accept(&reader, '+'));
  return peek(&reader) == '\0' || refuse_text(&reader);
}
