/* The gradient of a convolution's weights, written once for every kernel. A weight's slope is
 * summed over the cells in order, from 0, and is then added to the gradient. Besides what
 * convolution.h needs, a kernel's file defines TILE_INPUTS: the rows of the gradient that fit in
 * its registers, a divisor of RESNET_PANEL.
 */
#pragma once

#include "models/resnet/convolution.h"

/* In these two maps a Word is one channel: of one cell, or of that cell above the next. */
typedef struct {
  const Word *inputs, *slopes; /* from the first input and the first panel in hand */
  float *gradient;             /* likewise */
  ptrdiff_t channels, columns;
  Overlap overlap;
} Correlation;

/* `used` masks the operands of a Word that belong to the run. */
INLINE void correlate_cell(Floats sums[TILE_INPUTS][TILE_VECTORS], const Word *inputs,
                           const Word *slopes, int vectors, Word used) {
  Floats row[TILE_VECTORS];
  UNROLLED for (ptrdiff_t v = 0; v < vectors; v++) {
    row[v] = (Floats)((Words)load(slopes + v * LANES) & used);
  }
  UNROLLED for (int i = 0; i < TILE_INPUTS; i++) {
    Floats input = splat_word(inputs[i]);
    UNROLLED for (int v = 0; v < vectors; v++) sums[i][v] = multiply_add(sums[i][v], input, row[v]);
  }
}

INLINE void correlate_tile(const Correlation *job, int panels) {
  int vectors = panels * PANEL_VECTORS;
  ptrdiff_t channels = job->channels;
  Floats sums[TILE_INPUTS][TILE_VECTORS];
  UNROLLED for (int i = 0; i < TILE_INPUTS; i++) {
    UNROLLED for (int v = 0; v < vectors; v++) sums[i][v] = splat(0);
    /* A large network's gradient does not fit in the nearer caches. */
    UNROLLED for (ptrdiff_t p = 0; p < panels; p++) {
      __builtin_prefetch(job->gradient + i * channels + p * RESNET_PANEL, 1);
    }
  }
  for (int run = 0; run < job->overlap.runs; run++) {
    ptrdiff_t first = job->overlap.first + run * job->columns;
    const Word *inputs = job->inputs + (first + job->overlap.shift) * channels;
    const Word *slopes = job->slopes + first * channels;
    int left = job->overlap.length;
    for (; left >= OPERANDS; left -= OPERANDS) {
      correlate_cell(sums, inputs, slopes, vectors, UINT32_MAX);
      inputs += OPERANDS * channels;
      slopes += OPERANDS * channels;
    }
    if (OPERANDS == 2 && left) correlate_cell(sums, inputs, slopes, vectors, 0xFFFF0000U);
  }
  UNROLLED for (int i = 0; i < TILE_INPUTS; i++) {
    UNROLLED for (ptrdiff_t v = 0; v < vectors; v++) {
      float *to = job->gradient + i * channels + v * LANES;
      store(to, load(to) + sums[i][v]);
    }
  }
}

/* Adds the slope of each weight of a convolution to `gradient`. */
static TARGET void correlate(float *gradient, const Word *inputs, const Word *slopes,
                             const Tiling *tiling, int channels) {
  for (ptrdiff_t tap = 0; tap < TAPS; tap++) {
    if (tiling->overlaps[tap].runs == 0) continue;
    for (int in = 0; in < channels; in += TILE_INPUTS) {
      for (int out = 0, panels; out < channels; out += panels * RESNET_PANEL) {
        panels = panels_to_take((channels - out) / RESNET_PANEL);
        Correlation job = {
            inputs + in, slopes + out,    gradient + (tap * channels + in) * channels + out,
            channels,    tiling->columns, tiling->overlaps[tap]};
        if (panels == 1) correlate_tile(&job, 1);
        if (TILE_PANELS >= 2 && panels == 2) correlate_tile(&job, 2);
        if (TILE_PANELS >= 3 && panels == 3) correlate_tile(&job, 3);
      }
    }
  }
}
