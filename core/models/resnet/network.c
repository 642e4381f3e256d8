#include "models/resnet/network.h"

typedef struct {
  Tensor *tensors;
  int count, parameters;
} TensorList;

/* Gives the tensor's place among the parameters. */
static int add_tensor(TensorList *list, int rows, int columns, bool hidden, double spread) {
  list->tensors[list->count++] = (Tensor){rows, columns, hidden, spread};
  list->parameters += rows * columns;
  return list->parameters - rows * columns;
}

static int add_bias(TensorList *list, int columns) {
  return add_tensor(list, 1, columns, false, 0);
}

int resnet_lay_out(const ResnetShape *shape, ResnetLayout *layout,
                   Tensor tensors[MODEL_MAX_TENSORS]) {
  const double embedding = 0.15; /* A point in Go adds up as many as 15 embeddings. */
  int channels = shape->channels, window = TAPS * channels, summary = channels + RESNET_EXTRAS;
  double he = sqrt(2.0 / window); /* He et al. 2015 */
  TensorList list = {.tensors = tensors};

  layout->embeddings = add_tensor(&list, shape->board.features, channels, false, embedding);
  layout->numbers = add_tensor(&list, BOARD_NUMBERS, channels, false, embedding);
  layout->stem_bias = add_bias(&list, channels);
  for (struct ResnetBlock *block = layout->blocks; block < layout->blocks + shape->blocks;
       block++) {
    block->first = add_tensor(&list, window, channels, true, he);
    block->pooling = add_tensor(&list, channels, channels, true, 0.25 / sqrt(channels));
    block->first_bias = add_bias(&list, channels);
    /* Each block adds little at first, so that a deep network needs no normalisation. */
    block->second = add_tensor(&list, window, channels, true, he / sqrt(2.0 * shape->blocks));
    block->second_bias = add_bias(&list, channels);
  }
  layout->units = add_tensor(&list, summary, RESNET_UNITS, true, sqrt(2.0 / summary));
  layout->unit_bias = add_bias(&list, RESNET_UNITS);

  int cell_outputs = resnet_cell_outputs(&shape->board),
      board_outputs = 1 + shape->board.other_moves;
  layout->cell_outputs = add_tensor(&list, cell_outputs, channels, false, 0.1 / sqrt(channels));
  layout->board_outputs =
      add_tensor(&list, board_outputs, RESNET_UNITS, false, 0.1 / sqrt(RESNET_UNITS));
  layout->cell_bias = add_bias(&list, cell_outputs);
  layout->board_bias = add_bias(&list, board_outputs);
  layout->mixing = list.parameters;
  int mixed = resnet_mixed_width(&shape->board);
  if (mixed > 0) add_tensor(&list, shape->board.other_moves, mixed, false, 0.3 / sqrt(mixed));
  layout->count = list.parameters;
  return list.count;
}

const ResnetKernel *resnet_kernel_for(Simd simd, bool int8) {
#ifdef SIMD_X86
  if (int8 && simd >= SIMD_AVX512) return &resnet_int8_avx512;
  if (int8 && simd >= SIMD_AVX2) return &resnet_int8_avx2;
  if (simd >= SIMD_AVX512_BF16) return &resnet_kernel_bf16;
  if (simd >= SIMD_AVX512F) return &resnet_kernel_avx512;
  if (simd >= SIMD_AVX2) return &resnet_kernel_avx2;
#endif
  (void)simd;
  return int8 ? &resnet_int8_scalar : &resnet_kernel_scalar;
}

/* Sets everything but the parameters and filters. */
static void describe(Resnet *network, const ResnetShape *shape, const ResnetKernel *kernel) {
  Tensor tensors[MODEL_MAX_TENSORS];
  network->kernel = kernel;
  network->shape = *shape;
  resnet_lay_out(shape, &network->layout, tensors);
  network->depth = shape->channels / network->kernel->operands;
  network->filters = model_round_up((size_t)network->layout.count * sizeof(float)) / sizeof(float);
}

size_t resnet_extra_bytes(const ResnetShape *shape, const ResnetKernel *kernel) {
  Resnet network;
  describe(&network, shape, kernel);
  size_t filter = (size_t)TAPS * network.depth * shape->channels;
  return network.filters * sizeof(float) + filter * 4 * shape->blocks * sizeof(Word);
}

/* The weights of one tap are `in_step` apart from input to input, and `out_step` apart from output
 * to output. This packs those of one panel of outputs. */
static inline void pack_tap(Word *restrict words, const float *restrict weights, int channels,
                            int operands, ptrdiff_t in_step, ptrdiff_t out_step) {
  for (int in = 0; in < channels; in += operands, words += RESNET_PANEL) {
    const float *row = weights + in * in_step;
    if (operands == 1) {
      for (int out = 0; out < RESNET_PANEL; out++) words[out] = bits_of_float(row[out * out_step]);
    } else {
      for (int out = 0; out < RESNET_PANEL; out++)
        words[out] =
            bits_of_float(row[out * out_step]) >> 16 | bits_of_float(row[out * out_step + in_step]);
    }
  }
}

static void pack_filters(Resnet *network, int layer, const float *weights) {
  ptrdiff_t channels = network->shape.channels, area = channels * channels;
  int operands = network->kernel->operands;
  Word *forward = (Word *)resnet_filter(network, layer, false);
  Word *backward = (Word *)resnet_filter(network, layer, true);
  for (int panel = 0; panel < channels; panel += RESNET_PANEL) {
    for (int tap = 0; tap < TAPS; tap++) {
      pack_tap(forward, weights + tap * area + panel, channels, operands, channels, 1);
      pack_tap(backward, weights + (TAPS - 1 - tap) * area + panel * channels, channels, operands,
               1, channels);
      forward += (ptrdiff_t)network->depth * RESNET_PANEL;
      backward += (ptrdiff_t)network->depth * RESNET_PANEL;
    }
  }
}

/* Scales each output's weights so that the greatest in size is RESNET_TOP_WEIGHT, and rounds them.
 */
static void pack_int8_filter(Resnet *network, int layer, const float *weights) {
  ptrdiff_t channels = network->shape.channels, rows = TAPS * channels;
  ptrdiff_t operands = network->kernel->operands;
  Word *filter = (Word *)resnet_filter(network, layer, false);
  float *units = (float *)resnet_units(network, layer);
  for (ptrdiff_t out = 0; out < channels; out++) {
    float most = RESNET_TINY;
    for (ptrdiff_t row = 0; row < rows; row++)
      most = fmaxf(most, fabsf(weights[row * channels + out]));
    units[out] = most / RESNET_TOP_WEIGHT;
    Word *column =
        filter + out / RESNET_PANEL * RESNET_PANEL * rows / operands + out % RESNET_PANEL;
    for (ptrdiff_t row = 0; row < rows; row++) {
      float whole = rintf(weights[row * channels + out] / units[out]);
      Word *word = column + row / operands * RESNET_PANEL;
      if (operands == 1)
        *word = bits_of_float(whole);
      else
        ((int8_t *)word)[row % operands] = (int8_t)whole;
    }
  }
}

void resnet_compile(Resnet *network, const ResnetShape *shape, const ResnetKernel *kernel,
                    const double *parameters) {
  describe(network, shape, kernel);
  network->kernel->round(network->parameters, parameters, network->layout.count);
  for (int layer = 0; layer < 2 * shape->blocks; layer++) {
    const struct ResnetBlock *block = &network->layout.blocks[layer / 2];
    const float *weights = network->parameters + (layer % 2 ? block->second : block->first);
    (kernel->backward ? pack_filters : pack_int8_filter)(network, layer, weights);
  }
}

/* This is room for the Maps of passes.h on the largest board. A kernel with two operands in a Word
 * needs one more map, for pairs of cells. */
size_t resnet_pass_bytes(const Resnet *network) {
  size_t floats = (size_t)network->shape.channels * (network->kernel->operands == 2 ? 3 : 2);
  size_t words = (size_t)network->depth * (2 * network->shape.blocks + 1);
  return sizeof(ResnetPass) + (GAME_MAX_CELLS + 1) * (floats + words) * sizeof(Word);
}
