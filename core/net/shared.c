#include "net/shared.h"

#include <string.h>

/* Five rings of four points, each ring a quarter turn apart; the last two are mirror images. */
static const int8_t VIEW[SHARED_VIEW][2] = {
    {1, 0},  {0, 1},  {-1, 0}, {0, -1}, {1, 1},   {-1, 1}, {-1, -1}, {1, -1}, {2, 0},  {0, 2},
    {-2, 0}, {0, -2}, {2, 1},  {-1, 2}, {-2, -1}, {1, -2}, {2, -1},  {1, 2},  {-2, 1}, {-1, -2}};

/* Where each of them goes when the board is reflected top to bottom. */
static const uint8_t MIRRORED[SHARED_VIEW] = {0,  3, 2,  1,  7,  6,  5,  4,  8,  11,
                                              10, 9, 16, 19, 18, 17, 12, 15, 14, 13};

/* At each point of the view there is a gene for every code but CODE_OPEN, and one for each side's
 * stones in general, so that what holds for all of them need be learned only once. */
enum { VIEW_GENES = SURVEY_CODES - 1 + 2 };

/* In quarters. A fact that seldom holds counts for more when it does, so that a perturbation of any
 * gene changes play about as much. They add up to 40, which with the view's 20 keeps every sum in
 * 16 bits. */
static const uint8_t GAINS[SURVEY_FACTS] = {
    [FACT_PLACE] = 3,
    FACT_PAIR(FACT_RECENT, 3),
    FACT_PAIR(FACT_LIBERTIES, 4),
    FACT_PAIR(FACT_WEAKEST, 4),
    FACT_PAIR(FACT_JOINS, 4),
    [FACT_RISK] = 8,
    [FACT_CAPTURE] = 10,
    [FACT_RESCUE] = 10,
    FACT_PAIR(FACT_ATARI, 8),
    [FACT_DISTANCE] = 3,
    FACT_PAIR(FACT_GAIN, 4),
    FACT_PAIR(FACT_SAFETY, 6),
    FACT_PAIR(FACT_STAKE, 4),
    FACT_PAIR(FACT_COMPANY, 4),
    FACT_PAIR(FACT_EYE_SPACE, 10),
    FACT_PAIR(FACT_NEW_EYES, 8),
    [FACT_PHASE] = 3,
    [FACT_LEAD] = 3,
};

static int neuron_count(const SharedShape *shape) {
  return shape->shape_neurons + shape->fact_neurons + 1;
}

int shared_gene_count(const SharedShape *shape) {
  int rows = 1;
  for (int fact = 0; fact < SURVEY_FACTS; fact++) rows += survey_value_counts[fact] - 1;
  return rows * neuron_count(shape) + SHARED_VIEW * VIEW_GENES * shape->shape_neurons;
}

void shared_view_offsets(int stride, int offsets[SHARED_VIEW]) {
  for (int i = 0; i < SHARED_VIEW; i++) offsets[i] = VIEW[i][1] * stride + VIEW[i][0];
}

/* Shape neurons get half as much of it, so that the view is not drowned. */
static const double *compile_row(int16_t row[SHARED_LANES], const SharedShape *shape, int gain,
                                 const double *genes) {
  int hidden = neuron_count(shape) - 1, lane = 0;
  memset(row, 0, SHARED_LANES * sizeof *row);
  for (; lane < shape->shape_neurons; lane++)
    row[lane] = (int16_t)(shared_weight(genes[lane]) * gain / 8);
  for (; lane < hidden; lane++) row[lane] = (int16_t)(shared_weight(genes[lane]) * gain / 4);
  row[SHARED_LINEAR] = (int16_t)(shared_weight(genes[hidden]) * gain / 4);
  return genes + hidden + 1;
}

/* One point of the view, for one block, in all the places that turning the board takes it to. */
static const double *compile_point(int16_t (*views)[SURVEY_CODES][SHARED_BLOCK_LANES], int point,
                                   const double *genes) {
  int16_t weights[VIEW_GENES][SHARED_BLOCK], rows[SURVEY_CODES][SHARED_BLOCK] = {{0}};
  for (int i = 0; i < VIEW_GENES; i++)
    for (int neuron = 0; neuron < SHARED_BLOCK; neuron++)
      weights[i][neuron] = shared_weight(*genes++);
  for (int code = CODE_EDGE; code < SURVEY_CODES; code++) {
    const int16_t *general = weights[SURVEY_CODES - 1 + (code >= CODE_STONES + STONE_STATES)];
    for (int neuron = 0; neuron < SHARED_BLOCK; neuron++)
      rows[code][neuron] = (int16_t)(weights[code - 1][neuron] / 2 +
                                     (code >= CODE_STONES ? general[neuron] / 2 : 0));
  }
  for (int turn = 0; turn < SHARED_TURNS; turn++) {
    int seen = turn < 4 ? point : MIRRORED[point];
    seen = (seen & ~3) | ((seen + turn) & 3);
    for (int code = 0; code < SURVEY_CODES; code++)
      memcpy(&views[seen][code][turn * SHARED_BLOCK], rows[code], sizeof rows[code]);
  }
  return genes;
}

void shared_compile(SharedNetwork *network, const SharedShape *shape, const double *genes) {
  enum { WHOLE = SHARED_SCORE_ONE / SHARED_ONE };
  network->blocks = shape->shape_neurons / SHARED_BLOCK;
  network->senses = shape->senses;
  for (int lane = 0; lane < SHARED_LANES; lane++) {
    int sign = lane % 2 ? -1 : 1;
    network->floors[lane] = 0;
    network->outputs[lane] = (int16_t)(lane < shape->shape_neurons ? 0 : sign * WHOLE);
    network->shape_outputs[lane] = (int16_t)sign;
  }
  network->floors[SHARED_LINEAR] = INT16_MIN;
  network->outputs[SHARED_LINEAR] = 4 * WHOLE;

  genes = compile_row(network->bias, shape, 2, genes);
  for (int fact = 0; fact < SURVEY_FACTS; fact++) {
    memset(network->facts[fact][0], 0, sizeof network->facts[fact][0]);
    for (int value = 1; value < survey_value_counts[fact]; value++)
      genes = compile_row(network->facts[fact][value], shape, GAINS[fact], genes);
  }
  for (int block = 0; block < network->blocks; block++)
    for (int point = 0; point < SHARED_VIEW; point++)
      genes = compile_point(network->views[block], point, genes);
}
