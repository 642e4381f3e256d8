/* The 3x3 convolution, written once for every kernel. A map has a row of channels for each cell,
 * and a map of operands ends with a row of zeros.
 *
 * Each output starts at 0 and adds one product at a time: over the taps in order, and for each over
 * the inputs 1, 0, 3, 2, 5, 4... (the order of the instruction vdpbf16ps).
 *
 * A kernel's file includes vectors.h, and then defines
 *
 *   OPERANDS                    how many there are in a Word
 *   TILE_CELLS, TILE_PANELS     the cells and the panels of outputs that fit in its registers
 *   multiply_add(sum, a, b)     adds the products of each lane's operands, the upper one first
 */
#pragma once

enum { TILE_VECTORS = TILE_PANELS * PANEL_VECTORS };

/* The Words of inputs in each round of the innermost loop. With one vector of outputs a short round
 * would be spent mostly on its pointers. */
INLINE int steps_for(int vectors) {
  return vectors == 1 || OPERANDS == 4 ? RESNET_PANEL / OPERANDS : 2 * OPERANDS;
}

_Static_assert((int)TILE_CELLS <= TILE_MAX_CELLS && TILE_PANELS <= 3, "the dispatch covers these");

INLINE Floats splat_word(Word word) { return (Floats)(word + (Words){0}); }

/* How many panels to take next, of those that are left. A lone one would be slow at the end. */
INLINE int panels_to_take(int left) {
  if (TILE_PANELS == 3 && left == 4) return 2;
  return left < TILE_PANELS ? left : TILE_PANELS;
}

typedef struct {
  const Tiling *tiling;
  const Word *inputs;
  const Word *filter; /* from the first panel in hand, like the outputs */
  float *outputs;
  ptrdiff_t channels;
} Convolution;

/* Adds the products of one round of inputs, which start at `rows` for each cell. */
INLINE void convolve_inputs(Floats sums[TILE_CELLS][TILE_VECTORS], const Word *const *rows,
                            const Word *filter, ptrdiff_t panel_words, int cells, int vectors) {
  UNROLLED for (int step = 0; step < steps_for(vectors); step++) {
    ptrdiff_t word = OPERANDS == 1 ? step ^ 1 : step;
    Floats weights[TILE_VECTORS];
    UNROLLED for (ptrdiff_t v = 0; v < vectors; v++) {
      const Word *panel = filter + v / PANEL_VECTORS * panel_words;
      weights[v] = load(panel + word * RESNET_PANEL + v % PANEL_VECTORS * LANES);
    }
    UNROLLED for (int c = 0; c < cells; c++) {
      Floats input = splat_word(rows[c][word]);
      UNROLLED for (int v = 0; v < vectors; v++) {
        sums[c][v] = multiply_add(sums[c][v], input, weights[v]);
      }
    }
  }
}

/* `cells` and `panels` are constants, so that the sums stay in registers. */
INLINE void convolve_tile(const Convolution *job, Tile tile, int cells, int panels) {
  const Window *windows = job->tiling->order + tile.first;
  ptrdiff_t depth = job->channels / OPERANDS, tap_words = depth * RESNET_PANEL;
  int vectors = panels * PANEL_VECTORS;
  Floats sums[TILE_CELLS][TILE_VECTORS];
  UNROLLED for (int c = 0; c < cells; c++) {
    UNROLLED for (int v = 0; v < vectors; v++) { sums[c][v] = splat(0); }
  }
  for (unsigned taps = tile.taps; taps; taps &= taps - 1) {
    int tap = __builtin_ctz(taps);
    const Word *filter = job->filter + tap * tap_words, *end = filter + tap_words;
    const Word *rows[TILE_CELLS];
    UNROLLED for (int c = 0; c < cells; c++) {
      rows[c] = job->inputs + windows[c].sources[tap] * depth;
    }
    do {
      convolve_inputs(sums, rows, filter, TAPS * tap_words, cells, vectors);
      UNROLLED for (int c = 0; c < cells; c++) {
        rows[c] += steps_for(vectors);
        /* Without this, GCC keeps the pointers in vector registers, which is a fifth slower. */
        __asm__("" : "+r"(rows[c]));
      }
      filter += (ptrdiff_t)steps_for(vectors) * RESNET_PANEL;
    } while (filter < end);
  }
  UNROLLED for (int c = 0; c < cells; c++) {
    float *row = job->outputs + windows[c].cell * job->channels;
    UNROLLED for (ptrdiff_t v = 0; v < vectors; v++) { store(row + v * LANES, sums[c][v]); }
  }
}

INLINE void convolve_panels(const Convolution *job, int panels) {
  for (int i = 0; i < job->tiling->tile_count; i++) {
    Tile tile = job->tiling->tiles[i];
    UNROLLED for (int cells = 1; cells <= TILE_CELLS; cells++) {
      if (tile.count == cells) convolve_tile(job, tile, cells, panels);
    }
  }
}

static TARGET void convolve(float *outputs, const Word *inputs, const Word *filter,
                            const Tiling *tiling, int channels) {
  for (int first = 0, panels; first < channels; first += panels * RESNET_PANEL) {
    panels = panels_to_take((channels - first) / RESNET_PANEL);
    Convolution job = {tiling, inputs, filter + (ptrdiff_t)first * TAPS * channels / OPERANDS,
                       outputs + first, channels};
    if (panels == 1) convolve_panels(&job, 1);
    if (TILE_PANELS >= 2 && panels == 2) convolve_panels(&job, 2);
    if (TILE_PANELS >= 3 && panels == 3) convolve_panels(&job, 3);
  }
}
