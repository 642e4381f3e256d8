/* The forward and backward passes in bfloat16, written once for every kernel. Besides what ends.h
 * and correlation.h need, a kernel's file defines
 *
 *   store_operands(map, index, x, size)   x as a bfloat16, or 0 where size is below RESNET_TINY
 *   load_operands(map, index)             the index counts operands, in both
 */
#pragma once

#include "models/resnet/correlation.h"
#include "models/resnet/ends.h"

/* A negative number counts as tiny, and so becomes 0. */
INLINE void store_relu(Word *map, ptrdiff_t index, Floats x) {
  store_operands(map, index, lesser(x, splat(RESNET_HUGE)), x);
}

INLINE void store_slope(Word *map, ptrdiff_t index, Floats x) {
  x = lesser(greater(x, splat(-RESNET_HUGE)), splat(RESNET_HUGE));
  store_operands(map, index, x, (Floats)((Words)x & 0x7FFFFFFFU));
}

/* The forward pass. */

INLINE void run_block(const Maps *maps, int block, Word *first, Word *second, float *mean) {
  const struct ResnetBlock *at = &maps->network->layout.blocks[block];
  const float *parameters = maps->network->parameters;
  int channels = maps->channels;
  for (int c = 0; c < channels; c += LANES) {
    Floats total = splat(0);
    for (ptrdiff_t i = c; i < maps->size; i += channels) {
      Floats a = relu(load(maps->trunk + i));
      store_operands(first, i, a, a);
      total += a;
    }
    store(mean + c, total / (float)maps->tiling->cells);
    store_relu(first, maps->size + c, splat(0));
  }
  float bias[RESNET_MAX_CHANNELS];
  transform(bias, parameters + at->first_bias, mean, parameters + at->pooling, channels, channels);

  apply_layer(maps, first, 2 * block, false);
  for (int c = 0; c < channels; c += LANES) {
    Floats offset = load(bias + c);
    for (ptrdiff_t i = c; i < maps->size; i += channels)
      store_relu(second, i, load(maps->sums + i) + offset);
    store_relu(second, maps->size + c, splat(0));
  }

  apply_layer(maps, second, 2 * block + 1, false);
  for (int c = 0; c < channels; c += LANES) {
    Floats offset = load(parameters + at->second_bias + c);
    for (ptrdiff_t i = c; i < maps->size; i += channels)
      store(maps->trunk + i, load(maps->trunk + i) + (load(maps->sums + i) + offset));
  }
}

static TARGET void forward(const Resnet *network, ResnetPass *pass, bool keep,
                           Prediction *prediction) {
  Maps maps = maps_of(network, pass);
  run_stem(&maps, pass);
  /* If nothing is kept, every layer uses the same map, which then stays in the cache. */
  for (int block = 0; block < network->shape.blocks; block++)
    run_block(&maps, block, operands_of(&maps, keep ? 2 * block : 0),
              operands_of(&maps, keep ? 2 * block + 1 : 0),
              pass->means + (ptrdiff_t)block * maps.channels);
  run_heads(&maps, pass, prediction);
}

/* The backward pass. It takes rounding and the limit RESNET_HUGE to have a slope of 1. */

/* Adds to the slopes of an output's parameters, and to those of its inputs. */
INLINE void reverse_output(const Maps *maps, const ResnetPass *pass, MoveSource source, float slope,
                           float *input_slopes, float *gradient) {
  Output output = output_of(maps, pass, source);
  gradient[output.bias] += slope;
  add_scaled(gradient + output.weights, slope, output.inputs, output.count);
  add_scaled(input_slopes, slope, maps->network->parameters + output.weights, output.count);
}

/* The reverse of `transform`, whose bias and matrix are at those places among the parameters. */
INLINE void reverse_transform(const Maps *maps, const float *slopes, int bias, const float *inputs,
                              int matrix, int rows, int columns, float *input_slopes,
                              float *gradient) {
  add(gradient + bias, slopes, columns);
  for (int row = 0; row < rows; row++, matrix += columns) {
    add_scaled(gradient + matrix, inputs[row], slopes, columns);
    input_slopes[row] = dot(maps->network->parameters + matrix, slopes, columns);
  }
}

INLINE void reverse_board_head(const Maps *maps, const ResnetPass *pass, int moves,
                               const Prediction *slopes, float *by_summary, float *gradient) {
  const ResnetLayout *at = &maps->network->layout;
  float by_units[RESNET_UNITS] = {0};
  reverse_output(maps, pass, (MoveSource){-1, 0}, (float)slopes->value, by_units, gradient);
  for (int i = 0; i < moves; i++)
    if (pass->sources[i].cell < 0 && pass->sources[i].output >= 0)
      reverse_output(maps, pass, pass->sources[i], (float)slopes->scores[i], by_units, gradient);
  for (int i = 0; i < RESNET_UNITS; i += LANES)
    store(by_units + i, WHERE(load(pass->units + i) > 0, load(by_units + i)));
  reverse_transform(maps, by_units, at->unit_bias, pass->summary, at->units,
                    maps->channels + RESNET_EXTRAS, RESNET_UNITS, by_summary, gradient);
}

INLINE void reverse_mixing(const Maps *maps, const ResnetPass *pass, int moves,
                           const Prediction *slopes, float *by_t, float *gradient) {
  const Resnet *network = maps->network;
  int width = resnet_mixed_width(&network->shape.board);
  float by_mixed[GAME_MAX_CELLS * RESNET_MIXED] = {0};
  for (int i = 0; i < moves; i++) {
    int row = mixing_row(network, pass->sources[i]);
    add_scaled(gradient + row, (float)slopes->scores[i], pass->mixed, width);
    add_scaled(by_mixed, (float)slopes->scores[i], network->parameters + row, width);
  }
  for (int i = 0; i < maps->tiling->cells * RESNET_MIXED; i++) {
    MoveSource source = source_of_mixed(i);
    reverse_output(maps, pass, source, by_mixed[i], by_t + (ptrdiff_t)source.cell * maps->channels,
                   gradient);
  }
}

/* Leaves the slopes by x in the trunk. */
INLINE void reverse_heads(const Maps *maps, const ResnetPass *pass, const Prediction *prediction,
                          const Prediction *slopes, float *gradient) {
  ptrdiff_t channels = maps->channels;
  float cells = (float)maps->tiling->cells, by_summary[RESNET_MAX_CHANNELS + RESNET_EXTRAS];
  reverse_board_head(maps, pass, prediction->count, slopes, by_summary, gradient);

  float *by_t = maps->sums, by_lead = 0;
  for (int c = 0; c < channels; c += LANES) {
    Floats share = load(by_summary + c) / cells;
    for (ptrdiff_t i = c; i < maps->size; i += channels) store(by_t + i, share);
  }
  if (fabsf(pass->summary[channels + BOARD_NUMBERS]) < RESNET_MAX_LEAD)
    by_lead = by_summary[channels + BOARD_NUMBERS] / sqrtf(cells);
  /* The outputs are taken in the prediction's order. */
  for (int i = 0; i < prediction->cells; i++) {
    int cell = pass->turned[i];
    float slope = slopes->ownership[i] + by_lead * (1 - pass->owned[cell] * pass->owned[cell]);
    reverse_output(maps, pass, (MoveSource){cell, 0}, slope, by_t + cell * channels, gradient);
  }
  for (int i = 0; i < prediction->count; i++) {
    MoveSource source = pass->sources[i];
    if (source.cell < 0) continue;
    reverse_output(maps, pass, source, (float)slopes->scores[i], by_t + source.cell * channels,
                   gradient);
  }
  if (maps->network->shape.board.mixed_cells > 0)
    reverse_mixing(maps, pass, prediction->count, slopes, by_t, gradient);
  for (ptrdiff_t i = 0; i < maps->size; i += LANES)
    store(maps->trunk + i, WHERE(load(maps->trunk + i) > 0, load(by_t + i)));
}

/* Makes each Word one channel of a cell, above that channel of the next cell. */
INLINE const Word *pair_cells(const Maps *maps, const Word *operands, Word *pairs) {
  if (OPERANDS == 1) return operands;
  for (int c = 0; c < maps->channels; c += LANES) {
    Words upper = (Words)load_operands(operands, c);
    for (ptrdiff_t i = c; i < maps->size; i += maps->channels) {
      Words lower = (Words)load_operands(operands, i + maps->channels);
      store(pairs + i, (Floats)(upper | lower >> 16));
      upper = lower;
    }
  }
  return pairs;
}

/* Takes the slopes by a layer's outputs, and sets `total` to their sum over the cells. The slopes
 * by its inputs are left in `sums`. If `active` is given, the slopes are by the outputs' ReLU, and
 * `active` holds that ReLU's values. */
INLINE void reverse_layer(const Maps *maps, int layer, const float *slopes, const Word *active,
                          float *total, float *gradient) {
  int channels = maps->channels;
  Word *rounded = operands_of(maps, 2 * maps->network->shape.blocks);
  for (int c = 0; c < channels; c += LANES) {
    Floats sum = splat(0);
    for (ptrdiff_t i = c; i < maps->size; i += channels) {
      Floats slope = load(slopes + i);
      if (active) slope = WHERE(load_operands(active, i) > 0, slope);
      store_slope(rounded, i, slope);
      sum += slope;
    }
    store(total + c, sum);
    store_slope(rounded, maps->size + c, splat(0));
  }
  correlate(gradient, pair_cells(maps, operands_of(maps, layer), rounded + maps->words),
            pair_cells(maps, rounded, (Word *)maps->sums), maps->tiling, channels);
  apply_layer(maps, rounded, layer, true);
}

INLINE void reverse_block(const Maps *maps, int block, const float *mean, float *gradient) {
  const struct ResnetBlock *at = &maps->network->layout.blocks[block];
  int channels = maps->channels;
  float total[RESNET_MAX_CHANNELS], by_mean[RESNET_MAX_CHANNELS];
  reverse_layer(maps, 2 * block + 1, maps->trunk, NULL, total, gradient + at->second);
  add(gradient + at->second_bias, total, channels);
  reverse_layer(maps, 2 * block, maps->sums, operands_of(maps, 2 * block + 1), total,
                gradient + at->first);
  reverse_transform(maps, total, at->first_bias, mean, at->pooling, channels, channels, by_mean,
                    gradient);

  const Word *active = operands_of(maps, 2 * block);
  for (int c = 0; c < channels; c += LANES) {
    Floats share = load(by_mean + c) / (float)maps->tiling->cells;
    for (ptrdiff_t i = c; i < maps->size; i += channels) {
      Floats slope = WHERE(load_operands(active, i) > 0, load(maps->sums + i) + share);
      store(maps->trunk + i, load(maps->trunk + i) + slope);
    }
  }
}

INLINE void reverse_stem(const Maps *maps, const ResnetPass *pass, float *gradient) {
  const ResnetLayout *at = &maps->network->layout;
  ptrdiff_t channels = maps->channels;
  float *everywhere = maps->trunk + maps->size, *embeddings = gradient + at->embeddings;
  for (int c = 0; c < channels; c += LANES) {
    Floats total = splat(0);
    for (ptrdiff_t i = c; i < maps->size; i += channels) total += load(maps->trunk + i);
    store(everywhere + c, total);
  }
  for (int i = 0, count = pass->features.count; i < count; i++)
    add(embeddings + pass->features.entries[i].feature * channels, row_of_entry(maps, pass, i),
        channels);
  for (int i = 0; i < BOARD_NUMBERS; i++)
    add_scaled(gradient + at->numbers + i * channels, pass->features.numbers[i], everywhere,
               channels);
  add(gradient + at->stem_bias, everywhere, channels);
}

static TARGET void backward(const Resnet *network, ResnetPass *pass, const Prediction *prediction,
                            const Prediction *slopes, float *gradient) {
  Maps maps = maps_of(network, pass);
  reverse_heads(&maps, pass, prediction, slopes, gradient);
  for (int block = network->shape.blocks - 1; block >= 0; block--)
    reverse_block(&maps, block, pass->means + (ptrdiff_t)block * maps.channels, gradient);
  reverse_stem(&maps, pass, gradient);
}

/* The initialiser of the including file's ResnetKernel. */
#define RESNET_KERNEL                                                                              \
  { OPERANDS, TILE_CELLS, round_parameters, forward, backward }
