/* The two ends of the forward pass, which are the same for either kind of operand: the stem and the
 * heads. Sums over cells go in the order of the turned board. Besides what convolution.h needs, a
 * kernel's file defines lesser(a, b) and greater(a, b): a < b ? a : b and a > b ? a : b, in each
 * lane.
 */
#pragma once

#include "base/maths.h"
#include "models/resnet/convolution.h"

/* The maps of a pass, which lie close together however small the board is. */
typedef struct {
  const Resnet *network;
  const Tiling *tiling;
  int channels;
  ptrdiff_t size;    /* the cells times the channels */
  float *trunk;      /* x, then t, and then the slopes by x */
  float *sums;       /* a convolution's outputs */
  Word *activations; /* the operands of each layer in turn, and then one map of slopes */
  ptrdiff_t words;   /* in each of those maps */
} Maps;

INLINE Maps maps_of(const Resnet *network, ResnetPass *pass) {
  int channels = network->shape.channels;
  ptrdiff_t size = (ptrdiff_t)pass->tiling.cells * channels, room = size + channels;
  return (Maps){.network = network,
                .tiling = &pass->tiling,
                .channels = channels,
                .size = size,
                .trunk = pass->maps,
                .sums = pass->maps + room,
                .activations = (Word *)(pass->maps + 2 * room),
                .words = room / OPERANDS};
}

INLINE Word *operands_of(const Maps *maps, int layer) {
  return maps->activations + layer * maps->words;
}

INLINE Floats relu(Floats x) { return lesser(greater(x, splat(0)), splat(RESNET_HUGE)); }

/* The trunk's row for an entry. Features of the whole board gather in the extra row. */
INLINE float *row_of_entry(const Maps *maps, const ResnetPass *pass, int entry) {
  int cell = pass->features.entries[entry].cell, cells = maps->tiling->cells;
  return maps->trunk + (ptrdiff_t)pass->turned[cell < cells ? cell : cells] * maps->channels;
}

INLINE void apply_layer(const Maps *maps, const Word *operands, int layer, bool backward) {
  convolve(maps->sums, operands, resnet_filter(maps->network, layer, backward), maps->tiling,
           maps->channels);
}

INLINE void run_stem(const Maps *maps, const ResnetPass *pass) {
  const ResnetLayout *at = &maps->network->layout;
  const float *parameters = maps->network->parameters, *embeddings = parameters + at->embeddings;
  ptrdiff_t channels = maps->channels;
  float *everywhere = maps->trunk + maps->size;
  memset(maps->trunk, 0, (size_t)maps->size * sizeof(float));
  transform(everywhere, parameters + at->stem_bias, pass->features.numbers,
            parameters + at->numbers, BOARD_NUMBERS, channels);
  for (int i = 0, count = pass->features.count; i < count; i++)
    add(row_of_entry(maps, pass, i), embeddings + pass->features.entries[i].feature * channels,
        channels);
  for (ptrdiff_t row = 0; row < maps->size; row += channels)
    add(maps->trunk + row, everywhere, channels);
}

/* One output of a head: where its inputs, weights and bias are. */
typedef struct {
  const float *inputs;
  int count, weights, bias;
} Output;

INLINE Output output_of(const Maps *maps, const ResnetPass *pass, MoveSource source) {
  const ResnetLayout *at = &maps->network->layout;
  if (source.cell < 0)
    return (Output){pass->units, RESNET_UNITS, at->board_outputs + source.output * RESNET_UNITS,
                    at->board_bias + source.output};
  return (Output){maps->trunk + (ptrdiff_t)source.cell * maps->channels, maps->channels,
                  at->cell_outputs + source.output * maps->channels, at->cell_bias + source.output};
}

INLINE float run_output(const Maps *maps, const ResnetPass *pass, MoveSource source) {
  const float *parameters = maps->network->parameters;
  Output output = output_of(maps, pass, source);
  return dot(output.inputs, parameters + output.weights, output.count) + parameters[output.bias];
}

/* Gives the lead. */
INLINE float run_ownership(const Maps *maps, ResnetPass *pass, Prediction *prediction) {
  int cells = prediction->cells;
  if (cells == 0) return 0;
  for (int cell = 0; cell < cells; cell++)
    pass->owned[cell] = run_output(maps, pass, (MoveSource){cell, 0});
  for (int cell = 0; cell < cells; cell++)
    prediction->ownership[cell] = pass->owned[pass->turned[cell]];
  for (int cell = 0; cell < cells; cell++) pass->owned[cell] = maths_tanh(pass->owned[cell]);
  float lead = 0;
  for (int cell = 0; cell < cells; cell++) lead += pass->owned[cell];
  return lead + pass->features.bonus;
}

/* Where a move's row of the mixing starts among the parameters. */
INLINE int mixing_row(const Resnet *network, MoveSource source) {
  return network->layout.mixing + (source.output - 1) * resnet_mixed_width(&network->shape.board);
}

INLINE MoveSource source_of_mixed(int index) {
  return (MoveSource){index / RESNET_MIXED, 1 + index % RESNET_MIXED};
}

INLINE void run_mixing(const Maps *maps, ResnetPass *pass, Prediction *prediction) {
  const Resnet *network = maps->network;
  int width = resnet_mixed_width(&network->shape.board), used = maps->tiling->cells * RESNET_MIXED;
  for (int i = 0; i < width; i++)
    pass->mixed[i] = i < used ? run_output(maps, pass, source_of_mixed(i)) : 0;
  for (int i = 0; i < prediction->count; i++)
    prediction->scores[i] +=
        dot(pass->mixed, network->parameters + mixing_row(network, pass->sources[i]), width);
}

INLINE void run_heads(const Maps *maps, ResnetPass *pass, Prediction *prediction) {
  const ResnetLayout *at = &maps->network->layout;
  const float *parameters = maps->network->parameters;
  int channels = maps->channels;
  float cells = (float)maps->tiling->cells;
  for (int c = 0; c < channels; c += LANES) {
    Floats total = splat(0);
    for (ptrdiff_t i = c; i < maps->size; i += channels) {
      Floats t = relu(load(maps->trunk + i));
      store(maps->trunk + i, t);
      total += t;
    }
    store(pass->summary + c, total / cells);
  }
  float lead = run_ownership(maps, pass, prediction);
  prediction->lead = lead;

  lead /= sqrtf(cells);
  if (fabsf(lead) > RESNET_MAX_LEAD) lead = copysignf(RESNET_MAX_LEAD, lead);
  memcpy(pass->summary + channels, pass->features.numbers, sizeof pass->features.numbers);
  pass->summary[channels + BOARD_NUMBERS] = lead;
  transform(pass->units, parameters + at->unit_bias, pass->summary, parameters + at->units,
            channels + RESNET_EXTRAS, RESNET_UNITS);
  for (int i = 0; i < RESNET_UNITS; i += LANES) store(pass->units + i, relu(load(pass->units + i)));

  prediction->value = run_output(maps, pass, (MoveSource){-1, 0});
  for (int i = 0; i < prediction->count; i++)
    prediction->scores[i] =
        pass->sources[i].output < 0 ? 0 : run_output(maps, pass, pass->sources[i]);
  if (maps->network->shape.board.mixed_cells > 0) run_mixing(maps, pass, prediction);
}

static TARGET void round_parameters(float *rounded, const double *parameters, int count) {
  for (int i = 0; i < count; i++) rounded[i] = round_parameter(parameters[i]);
}
