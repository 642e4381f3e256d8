/* A residual convolutional network, with heads for the policy, the value and ownership.
 *
 *   stem     x[cell] = the embeddings of the cell's features and of the whole board's
 *                      + numbers * W + bias
 *   block    a = relu(x)
 *            h = conv3x3(a) + mean(a) * G + bias       (global pooling, after Wu 2019)
 *            x = x + conv3x3(relu(h)) + bias           (pre-activation, after He et al. 2016)
 *   cells    t = relu(x); a move's logit and a cell's ownership are each w . t[cell] + bias
 *            lead = the sum of tanh(ownership) + the position's bonus
 *   board    u = relu([mean(t), numbers, lead / sqrt(cells)] * W + bias)
 *            the value and the logit of a move that lies on no cell are each w . u + bias
 *   mixing   where nobody has said which cell a move lies on, each cell has a few more outputs, and
 *            each logit also gets a weighted sum of those of all the cells (as in Silver et al.
 * 2017)
 *
 * Every kernel gives the same bits. Parameters and the operands of convolutions are rounded to
 * bfloat16, and everything else is a float. The product of two operands is exact in a float, so it
 * does not matter whether a kernel fuses it with the addition. Operands are 0 or lie between
 * RESNET_TINY and RESNET_HUGE in size, so that no such product or sum is denormal or infinite.
 * convolution.h and passes.h give the order of each sum.
 *
 * A network that only plays may round its convolutions to 8-bit integers (int8_pass.h). Their sums
 * are exact, so the kernels agree on those too.
 */
#pragma once

#include "base/board_features.h"
#include "models/model.h"
#include "models/resnet/rounding.h"
#include "models/resnet/tiling.h"

enum {
  RESNET_MAX_BLOCKS = 24,
  RESNET_MAX_CHANNELS = 128,
  RESNET_PANEL = 16,                 /* channels come in groups of this many */
  RESNET_UNITS = 32,                 /* in the whole board's head */
  RESNET_EXTRAS = BOARD_NUMBERS + 1, /* that head's inputs besides the channels */
  RESNET_MAX_LEAD = 4,               /* the last of them is clamped to this */
  RESNET_MIXED = 4,                  /* each cell's outputs for mixing */
};

/* The greatest operand and weight in 8 bits. A sum of two products must fit in 16 bits for AVX2,
 * and a whole sum in a float for the portable kernel. */
enum { RESNET_TOP_OPERAND = 255, RESNET_TOP_WEIGHT = 56 };

_Static_assert(RESNET_TOP_OPERAND *RESNET_TOP_WEIGHT *TAPS *RESNET_MAX_CHANNELS < 1 << 24,
               "a float must hold any sum");

typedef struct {
  int blocks, channels;
  BoardLayout board;
} ResnetShape;

/* Ownership, and then either the moves on a cell or its outputs for mixing. */
static inline int resnet_cell_outputs(const BoardLayout *board) {
  return 1 + board->cell_moves + (board->mixed_cells > 0 ? RESNET_MIXED : 0);
}

/* All the cells' outputs for mixing, and zeros to fill the last panel. */
static inline int resnet_mixed_width(const BoardLayout *board) {
  return (board->mixed_cells * RESNET_MIXED + RESNET_PANEL - 1) / RESNET_PANEL * RESNET_PANEL;
}

/* Where each tensor starts among the parameters. A row for each input makes a matrix, and a
 * convolution has a row for each tap and then input. The heads' last layers have a row for each
 * output. */
typedef struct {
  int embeddings, numbers, stem_bias;
  struct ResnetBlock {
    int first, pooling, first_bias, second, second_bias;
  } blocks[RESNET_MAX_BLOCKS];
  int units, unit_bias;
  int cell_outputs;
  int board_outputs; /* the value, and then each of the moves that lie nowhere */
  int cell_bias, board_bias;
  int mixing; /* a row for each move */
  int count;
} ResnetLayout;

/* Lists the tensors too, and counts them. */
int resnet_lay_out(const ResnetShape *shape, ResnetLayout *layout,
                   Tensor tensors[MODEL_MAX_TENSORS]);

/* One operand as a float, two as bfloat16s or four as bytes, as the kernel prefers. */
typedef uint32_t Word;

typedef struct ResnetKernel ResnetKernel;

/* The rounded parameters follow this in memory, and the filters follow those. It holds no pointer
 * into itself. */
typedef struct {
  const ResnetKernel *kernel;
  ResnetShape shape;
  ResnetLayout layout;
  int depth;      /* the Words of one cell's operands */
  size_t filters; /* where they start in `parameters` */
  _Alignas(MODEL_ALIGNMENT) float parameters[];
} Resnet;

/* A filter is a convolution's weights as Words, by panel of outputs, tap, input and then output.
 * In bfloat16 each layer has two. The second is mirrored and transposed, to carry slopes backward.
 */
static inline const Word *resnet_filter(const Resnet *network, int layer, bool backward) {
  size_t words = (size_t)TAPS * network->depth * network->shape.channels;
  return (const Word *)(network->parameters + network->filters) +
         (size_t)(backward * 2 * network->shape.blocks + layer) * words;
}

/* In 8 bits, what a weight of 1 stands for in each of a layer's outputs. These take the place of
 * its second filter. */
static inline const float *resnet_units(const Resnet *network, int layer) {
  return (const float *)resnet_filter(network, layer, true);
}

const ResnetKernel *resnet_kernel_for(Simd simd, bool int8);

/* The bytes that follow the Resnet itself. */
size_t resnet_extra_bytes(const ResnetShape *shape, const ResnetKernel *kernel);
void resnet_compile(Resnet *network, const ResnetShape *shape, const ResnetKernel *kernel,
                    const double *parameters);

/* Where a move's logit comes from. */
typedef struct {
  int cell;   /* of the turned board; -1 for the whole board's head */
  int output; /* that head's row; -1 if there is none, and then the logit is 0 */
} MoveSource;

/* The scratch memory of a pass. Only as much of `maps` is touched as the board needs. */
typedef struct {
  /* The position, which the caller describes. */
  BoardFeatures features;
  Tiling tiling;                       /* of the turned board */
  uint16_t turned[GAME_MAX_CELLS + 1]; /* where each cell goes; the extra cell stays */
  MoveSource sources[GAME_MAX_CHOICES];

  /* What the forward pass leaves for the backward pass. */
  float owned[GAME_MAX_CELLS]; /* the tanh of each turned cell's ownership */
  float mixed[GAME_MAX_CELLS * RESNET_MIXED];
  float summary[RESNET_MAX_CHANNELS + RESNET_EXTRAS], units[RESNET_UNITS];
  _Alignas(MODEL_ALIGNMENT) float means[RESNET_MAX_BLOCKS * RESNET_MAX_CHANNELS];
  float maps[];
} ResnetPass;

size_t resnet_pass_bytes(const Resnet *network);

struct ResnetKernel {
  int operands;   /* in a Word */
  int tile_cells; /* for tiling_plan */
  /* Applies round_parameter to each. */
  void (*round)(float *rounded, const double *parameters, int count);
  /* The prediction comes with its moves and its count of cells. The backward pass needs `keep`. */
  void (*forward)(const Resnet *network, ResnetPass *pass, bool keep, Prediction *prediction);
  /* NULL in an 8-bit kernel. */
  void (*backward)(const Resnet *network, ResnetPass *pass, const Prediction *prediction,
                   const Prediction *slopes, float *gradient);
};

extern const ResnetKernel resnet_kernel_scalar, resnet_kernel_avx2, resnet_kernel_avx512,
    resnet_kernel_bf16, resnet_int8_scalar, resnet_int8_avx2, resnet_int8_avx512;
