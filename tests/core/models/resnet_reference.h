/* What a resnet computes, in doubles and with no rounding. Only the forward pass is written out. It
 * records each step on a tape, and the gradient comes from playing the tape backward. */
#pragma once

#include "base/board_features.h"
#include "base/maths.h"
#include "models/model.h"
#include "tests/core/testing.h"

/* A number is known by its place on the tape, and the parameters come first. */
typedef struct {
  int numbers, steps;
  double value[1 << 19], slope[1 << 19];
  struct {
    int sum, a, b;
  } step[1 << 21]; /* sum += a * b */

  int value_output, lead, scores[GAME_MAX_CHOICES], ownership[GAME_MAX_CELLS];
} Tape;

/* Gives the place of the first of `count` new numbers. */
static inline int tape_numbers(Tape *tape, int count, double value) {
  if (tape->numbers + count > (int)(sizeof tape->value / sizeof *tape->value)) abort();
  for (int i = 0; i < count; i++) tape->value[tape->numbers++] = value;
  return tape->numbers - count;
}

static inline void tape_add_product(Tape *tape, int sum, int a, int b) {
  if (tape->steps == sizeof tape->step / sizeof *tape->step) abort();
  tape->value[sum] += tape->value[a] * tape->value[b];
  tape->step[tape->steps].sum = sum;
  tape->step[tape->steps].a = a;
  tape->step[tape->steps++].b = b;
}

static inline void tape_add(Tape *tape, int sums, int terms, int count, double scale) {
  int factor = tape_numbers(tape, 1, scale);
  for (int i = 0; i < count; i++) tape_add_product(tape, sums + i, terms + i, factor);
}

/* A function of one number, given its result and derivative there. */
static inline void tape_function(Tape *tape, int out, int in, double result, double derivative) {
  tape_add(tape, out, in, 1, derivative);
  tape->value[out] = result;
}

static inline int tape_relu(Tape *tape, int in, int count) {
  int out = tape_numbers(tape, count, 0);
  for (int i = 0; i < count; i++)
    if (tape->value[in + i] > 0) tape_add(tape, out + i, in + i, 1, 1);
  return out;
}

static inline void tape_add_matrix(Tape *tape, int out, int in, int matrix, int rows, int columns) {
  for (int row = 0; row < rows; row++)
    for (int column = 0; column < columns; column++)
      tape_add_product(tape, out + column, in + row, matrix + row * columns + column);
}

/* The shape of a map, and the tensors that have not been used yet. */
typedef struct {
  Tape *tape;
  int columns, rows, cells, channels;
  const Tensor *tensor;
  int parameter;
} Reference;

static inline int next_tensor(Reference *r, int rows, int columns) {
  assert_int_equal(r->tensor->rows, rows);
  assert_int_equal(r->tensor->columns, columns);
  r->tensor++;
  r->parameter += rows * columns;
  return r->parameter - rows * columns;
}

static inline void add_to_cells(Reference *r, int map, int row) {
  for (int cell = 0; cell < r->cells; cell++)
    tape_add(r->tape, map + cell * r->channels, row, r->channels, 1);
}

static inline void add_mean(Reference *r, int mean, int map) {
  for (int cell = 0; cell < r->cells; cell++)
    tape_add(r->tape, mean, map + cell * r->channels, r->channels, 1.0 / r->cells);
}

static inline void add_convolution(Reference *r, int out, int in) {
  int channels = r->channels, weights = next_tensor(r, 9 * channels, channels);
  for (int cell = 0; cell < r->cells; cell++) {
    for (int tap = 0; tap < 9; tap++) {
      int x = cell % r->columns + tap % 3 - 1, y = cell / r->columns + tap / 3 - 1;
      if (x < 0 || x >= r->columns || y < 0 || y >= r->rows) continue;
      tape_add_matrix(r->tape, out + cell * channels, in + (y * r->columns + x) * channels,
                      weights + tap * channels * channels, channels, channels);
    }
  }
}

static inline int reference_stem(Reference *r, const BoardFeatures *board, int features,
                                 int numbers) {
  int channels = r->channels, x = tape_numbers(r->tape, r->cells * channels, 0);
  int embeddings = next_tensor(r, features, channels);
  for (int i = 0; i < board->count; i++) {
    int cell = board->entries[i].cell, row = embeddings + board->entries[i].feature * channels;
    if (cell == BOARD_EVERYWHERE)
      add_to_cells(r, x, row);
    else
      tape_add(r->tape, x + cell * channels, row, channels, 1);
  }
  int weights = next_tensor(r, BOARD_NUMBERS, channels);
  for (int cell = 0; cell < r->cells; cell++)
    tape_add_matrix(r->tape, x + cell * channels, numbers, weights, BOARD_NUMBERS, channels);
  add_to_cells(r, x, next_tensor(r, 1, channels));
  return x;
}

static inline int reference_block(Reference *r, int x) {
  Tape *tape = r->tape;
  int channels = r->channels, size = r->cells * channels;
  int a = tape_relu(tape, x, size), h = tape_numbers(tape, size, 0);
  add_convolution(r, h, a);
  int mean = tape_numbers(tape, channels, 0), pooled = tape_numbers(tape, channels, 0);
  add_mean(r, mean, a);
  tape_add_matrix(tape, pooled, mean, next_tensor(r, channels, channels), channels, channels);
  add_to_cells(r, h, pooled);
  add_to_cells(r, h, next_tensor(r, 1, channels));

  int next = tape_numbers(tape, size, 0);
  tape_add(tape, next, x, size, 1);
  add_convolution(r, next, tape_relu(tape, h, size));
  add_to_cells(r, next, next_tensor(r, 1, channels));
  return next;
}

typedef struct {
  int inputs, weights, biases;
} Head;

static inline int reference_output(Tape *tape, Head head, int in, int output) {
  int out = tape_numbers(tape, 1, 0);
  tape_add_matrix(tape, out, in, head.weights + output * head.inputs, head.inputs, 1);
  tape_add(tape, out, head.biases + output, 1, 1);
  return out;
}

static inline void reference_lead(Reference *r, Head head, int t, float bonus) {
  Tape *tape = r->tape;
  tape->value[tape->lead] = bonus;
  for (int cell = 0; cell < r->cells; cell++) {
    int logit = tape->ownership[cell] = reference_output(tape, head, t + cell * r->channels, 0);
    int owned = tape_numbers(tape, 1, 0);
    double result = tanh(tape->value[logit]);
    tape_function(tape, owned, logit, result, 1 - result * result);
    tape_add(tape, tape->lead, owned, 1, 1);
  }
}

/* Runs the network on a position, for the moves that `listed` has. */
static inline void reference_forward(Tape *tape, const Design *design, const double *parameters,
                                     const Game *game, const Prediction *listed) {
  enum { UNITS = 32 };
  static BoardFeatures board;
  Error error;
  assert_true(board_features_of(game, &board, &error));
  BoardLayout layout = board_layout_of(game);
  Tensor tensors[MODEL_MAX_TENSORS];
  int blocks = (design->type->tensors(design, tensors) - 9) / 5, channels = tensors[0].columns;
  Reference r = {tape, board.columns, board.rows, board.columns * board.rows, channels, tensors, 0};
  tape->steps = 0;
  tape->numbers = design->type->parameter_count(design);
  for (int i = 0; i < tape->numbers; i++) tape->value[i] = parameters[i];

  int summary = tape_numbers(tape, channels + BOARD_NUMBERS + 1, 0), numbers = summary + channels;
  for (int i = 0; i < BOARD_NUMBERS; i++) tape->value[numbers + i] = board.numbers[i];
  int x = reference_stem(&r, &board, layout.features, numbers);
  for (int block = 0; block < blocks; block++) x = reference_block(&r, x);
  int t = tape_relu(tape, x, r.cells * channels);

  int unit_weights = next_tensor(&r, channels + BOARD_NUMBERS + 1, UNITS);
  int unit_biases = next_tensor(&r, 1, UNITS);
  Head on_cell = {.inputs = channels}, on_board = {.inputs = UNITS};
  on_cell.weights = next_tensor(&r, 1 + layout.cell_moves, channels);
  on_board.weights = next_tensor(&r, 1 + layout.other_moves, UNITS);
  on_cell.biases = next_tensor(&r, 1, 1 + layout.cell_moves);
  on_board.biases = next_tensor(&r, 1, 1 + layout.other_moves);

  tape->lead = tape_numbers(tape, 1, 0);
  if (game->type->owners) reference_lead(&r, on_cell, t, board.bonus);
  double scaled = tape->value[tape->lead] / sqrt(r.cells);
  tape_function(tape, numbers + BOARD_NUMBERS, tape->lead, fmax(-4, fmin(4, scaled)),
                fabs(scaled) < 4 ? 1 / sqrt(r.cells) : 0);
  add_mean(&r, summary, t);
  int units = tape_numbers(tape, UNITS, 0);
  tape_add_matrix(tape, units, summary, unit_weights, channels + BOARD_NUMBERS + 1, UNITS);
  tape_add(tape, units, unit_biases, UNITS, 1);
  units = tape_relu(tape, units, UNITS);

  tape->value_output = reference_output(tape, on_board, units, 0);
  for (int i = 0; i < listed->count; i++) {
    int move = listed->moves[i], per_cell = layout.cell_moves;
    if (per_cell > 0 && move / per_cell < r.cells)
      tape->scores[i] =
          reference_output(tape, on_cell, t + move / per_cell * channels, 1 + move % per_cell);
    else
      tape->scores[i] = reference_output(tape, on_board, units, per_cell > 0 ? 1 : 1 + move);
  }
}

/* The loss is the sum of the outputs times their slopes. */
static inline double reference_loss(const Tape *tape, const Prediction *slopes) {
  double loss = tape->value[tape->value_output] * slopes->value;
  for (int i = 0; i < slopes->count; i++) loss += tape->value[tape->scores[i]] * slopes->scores[i];
  for (int i = 0; i < slopes->cells; i++)
    loss += tape->value[tape->ownership[i]] * slopes->ownership[i];
  return loss;
}

/* Leaves that loss's gradient at the start of the tape's `slope`. */
static inline void reference_backward(Tape *tape, const Prediction *slopes) {
  for (int i = 0; i < tape->numbers; i++) tape->slope[i] = 0;
  tape->slope[tape->value_output] = slopes->value;
  for (int i = 0; i < slopes->count; i++) tape->slope[tape->scores[i]] = slopes->scores[i];
  for (int i = 0; i < slopes->cells; i++) tape->slope[tape->ownership[i]] = slopes->ownership[i];
  for (int i = tape->steps - 1; i >= 0; i--) {
    int sum = tape->step[i].sum, a = tape->step[i].a, b = tape->step[i].b;
    tape->slope[a] += tape->slope[sum] * tape->value[b];
    tape->slope[b] += tape->slope[sum] * tape->value[a];
  }
}
