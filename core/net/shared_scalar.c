/* The portable kernel for shared weights, and the definition of what the others compute. */
#include "net/shared.h"

static int32_t score_block(const SharedNetwork *network, int block, const int16_t *told,
                           const uint8_t *codes, const int *offsets) {
  int16_t sums[SHARED_BLOCK_LANES];
  for (int lane = 0; lane < SHARED_BLOCK_LANES; lane++)
    sums[lane] = told[block * SHARED_BLOCK + lane % SHARED_BLOCK];
  for (int i = 0; i < SHARED_VIEW; i++) {
    const int16_t *row = network->views[block][i][codes[offsets[i]]];
    for (int lane = 0; lane < SHARED_BLOCK_LANES; lane++) sums[lane] += row[lane];
  }
  int32_t score = 0;
  for (int lane = 0; lane < SHARED_BLOCK_LANES; lane++)
    score += (sums[lane] > 0 ? sums[lane] : 0) * network->shape_outputs[lane % SHARED_LANES];
  return score;
}

void shared_score_scalar(const SharedNetwork *network, const Survey *survey, int32_t *scores) {
  int offsets[SHARED_VIEW];
  shared_view_offsets(survey->stride, offsets);
  for (int i = 0; i < survey->count; i++) {
    const Candidate *candidate = &survey->candidates[i];
    int16_t sums[SHARED_LANES];
    for (int lane = 0; lane < SHARED_LANES; lane++)
      sums[lane] = (int16_t)(network->bias[lane] + network->facts[FACT_PHASE][survey->phase][lane] +
                             network->facts[FACT_LEAD][survey->lead][lane]);
    for (int fact = 0; fact < MOVE_FACTS; fact++)
      for (int lane = 0; lane < SHARED_LANES; lane++)
        sums[lane] += network->facts[fact][candidate->facts[fact]][lane];

    int32_t score = 0;
    for (int lane = 0; lane < SHARED_LANES; lane++)
      score += (sums[lane] > network->floors[lane] ? sums[lane] : network->floors[lane]) *
               network->outputs[lane];
    for (int block = 0; block < network->blocks; block++)
      score += score_block(network, block, sums, survey->codes + candidate->cell, offsets);
    scores[i] = score;
  }
}
