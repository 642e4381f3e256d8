/* The forward pass with convolutions of 8-bit integers, written once for every kernel. Each map of
 * operands is scaled so that its greatest is RESNET_TOP_OPERAND, and network.c scales each output's
 * weights likewise. Besides what ends.h needs, a kernel's file defines
 *
 *   store_whole(map, index, x)   stores whole numbers from 0 to 255 as operands
 *   load_sums(from)              a convolution's outputs, as floats
 */
#pragma once

#include "models/resnet/ends.h"

/* Makes operands of the ReLUs of a map, given their greatest in each lane. Gives what an operand of
 * 1 stands for. */
INLINE float quantise(const Maps *maps, const float *map, Floats greatest) {
  float most = RESNET_TINY;
  for (int lane = 0; lane < LANES; lane++) most = greatest[lane] > most ? greatest[lane] : most;
  float scale = RESNET_TOP_OPERAND / most;
  for (ptrdiff_t i = 0; i < maps->size; i += LANES)
    store_whole(maps->activations, i,
                __builtin_convertvector(relu(load(map + i)) * scale + 0.5F, Integers));
  for (int c = 0; c < maps->channels; c += LANES)
    store_whole(maps->activations, maps->size + c, (Integers){0});
  return most / RESNET_TOP_OPERAND;
}

INLINE void run_int8_block(const Maps *maps, int block) {
  const struct ResnetBlock *at = &maps->network->layout.blocks[block];
  const float *parameters = maps->network->parameters;
  int channels = maps->channels;
  float mean[RESNET_MAX_CHANNELS], bias[RESNET_MAX_CHANNELS];
  Floats greatest = splat(0);
  for (int c = 0; c < channels; c += LANES) {
    Floats total = splat(0);
    for (ptrdiff_t i = c; i < maps->size; i += channels) {
      Floats a = relu(load(maps->trunk + i));
      greatest = greater(greatest, a);
      total += a;
    }
    store(mean + c, total / (float)maps->tiling->cells);
  }
  float unit = quantise(maps, maps->trunk, greatest);
  transform(bias, parameters + at->first_bias, mean, parameters + at->pooling, channels, channels);

  apply_layer(maps, maps->activations, 2 * block, false);
  greatest = splat(0);
  for (int c = 0; c < channels; c += LANES) {
    Floats scale = unit * load(resnet_units(maps->network, 2 * block) + c), offset = load(bias + c);
    for (ptrdiff_t i = c; i < maps->size; i += channels) {
      Floats h = load_sums(maps->sums + i) * scale + offset;
      greatest = greater(greatest, h);
      store(maps->sums + i, h);
    }
  }
  unit = quantise(maps, maps->sums, relu(greatest));

  apply_layer(maps, maps->activations, 2 * block + 1, false);
  for (int c = 0; c < channels; c += LANES) {
    Floats scale = unit * load(resnet_units(maps->network, 2 * block + 1) + c);
    Floats offset = load(parameters + at->second_bias + c);
    for (ptrdiff_t i = c; i < maps->size; i += channels)
      store(maps->trunk + i, load(maps->trunk + i) + (load_sums(maps->sums + i) * scale + offset));
  }
}

static TARGET void int8_forward(const Resnet *network, ResnetPass *pass, bool keep,
                                Prediction *prediction) {
  (void)keep;
  Maps maps = maps_of(network, pass);
  run_stem(&maps, pass);
  for (int block = 0; block < network->shape.blocks; block++) run_int8_block(&maps, block);
  run_heads(&maps, pass, prediction);
}

/* The initialiser of the including file's ResnetKernel. */
#define RESNET_INT8_KERNEL                                                                         \
  { OPERANDS, TILE_CELLS, round_parameters, int8_forward, NULL }
