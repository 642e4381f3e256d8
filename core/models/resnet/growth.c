#include "models/resnet/growth.h"

#include <string.h>

/* Two networks' parameters, and the channels that each has. */
typedef struct {
  double *large;
  const double *small;
  ptrdiff_t wide, narrow;
} Growth;

/* Rows with a number for each channel. The new channels keep theirs. */
static void copy_rows(const Growth *growth, ptrdiff_t to, ptrdiff_t from, ptrdiff_t rows) {
  for (ptrdiff_t row = 0; row < rows; row++)
    memcpy(growth->large + to + row * growth->wide, growth->small + from + row * growth->narrow,
           (size_t)growth->narrow * sizeof(double));
}

static void clear(const Growth *growth, ptrdiff_t first, ptrdiff_t count) {
  memset(growth->large + first, 0, (size_t)count * sizeof(double));
}

static void copy(const Growth *growth, ptrdiff_t to, ptrdiff_t from, ptrdiff_t count) {
  memcpy(growth->large + to, growth->small + from, (size_t)count * sizeof(double));
}

/* Matrices from channels to channels. No new channel feeds an old one. */
static void copy_matrices(const Growth *growth, ptrdiff_t to, ptrdiff_t from, int count) {
  ptrdiff_t wide = growth->wide, narrow = growth->narrow;
  for (int i = 0; i < count; i++, to += wide * wide, from += narrow * narrow) {
    copy_rows(growth, to, from, narrow);
    for (ptrdiff_t row = narrow; row < wide; row++) clear(growth, to + row * wide, narrow);
  }
}

static void copy_block(const Growth *growth, const struct ResnetBlock *to,
                       const struct ResnetBlock *from) {
  copy_matrices(growth, to->first, from->first, TAPS);
  copy_matrices(growth, to->pooling, from->pooling, 1);
  copy_rows(growth, to->first_bias, from->first_bias, 1);
  copy_matrices(growth, to->second, from->second, TAPS);
  copy_rows(growth, to->second_bias, from->second_bias, 1);
}

/* No new channel feeds a head. */
static void copy_heads(const Growth *growth, const ResnetLayout *to, const ResnetLayout *from,
                       int cell_outputs) {
  ptrdiff_t wide_rows = growth->wide * RESNET_UNITS, narrow_rows = growth->narrow * RESNET_UNITS;
  clear(growth, to->units, wide_rows);
  copy(growth, to->units, from->units, narrow_rows);
  copy(growth, to->units + wide_rows, from->units + narrow_rows,
       (ptrdiff_t)RESNET_EXTRAS * RESNET_UNITS);
  copy(growth, to->unit_bias, from->unit_bias, RESNET_UNITS);
  clear(growth, to->cell_outputs, cell_outputs * growth->wide);
  copy_rows(growth, to->cell_outputs, from->cell_outputs, cell_outputs);
  /* The rest do not depend on the channels. */
  copy(growth, to->board_outputs, from->board_outputs, from->count - from->board_outputs);
}

void resnet_grow(const ResnetShape *shape, double *parameters, const ResnetShape *smaller,
                 const double *smaller_parameters) {
  ResnetLayout to, from;
  Tensor tensors[MODEL_MAX_TENSORS];
  resnet_lay_out(shape, &to, tensors);
  resnet_lay_out(smaller, &from, tensors);
  Growth growth = {
      .small = smaller_parameters, .wide = shape->channels, .narrow = smaller->channels};
  growth.large = parameters;

  copy_rows(&growth, to.embeddings, from.embeddings, shape->board.features);
  copy_rows(&growth, to.numbers, from.numbers, BOARD_NUMBERS);
  copy_rows(&growth, to.stem_bias, from.stem_bias, 1);
  for (int block = 0; block < smaller->blocks; block++)
    copy_block(&growth, &to.blocks[block], &from.blocks[block]);
  /* A new block adds nothing. */
  for (int block = smaller->blocks; block < shape->blocks; block++) {
    clear(&growth, to.blocks[block].second, TAPS * growth.wide * growth.wide);
    clear(&growth, to.blocks[block].second_bias, growth.wide);
  }
  copy_heads(&growth, &to, &from, resnet_cell_outputs(&shape->board));
}
