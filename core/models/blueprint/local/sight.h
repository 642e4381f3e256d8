/* The parts of local/model.c that its sights use. A sight finds the moves and their inputs, asks
 * the network for the logit of each, and has the rules by which one is chosen. */
#pragma once

#include "games/go/position.h"
#include "models/blueprint/player.h"

/* The compiled Model. Its weights follow it. */
typedef struct {
  Model model;
  Simd simd;
  int inputs;
  bool spare_eyes;
  Network network; /* of neurons with a sigmoid */
  int rows;        /* of linear neurons' matrix; 0 for the others */
  float *matrix;
  void *tables; /* the sight's own form of that matrix */
} Local;

static inline const float *local_row(const Local *local, int row) {
  return local->matrix + (ptrdiff_t)row * (local->inputs + local->rows);
}

typedef struct {
  ModelType type;
  size_t scratch_bytes; /* it begins with a BlueprintScratch */
  /* Only for Go's own sights. */
  int inputs;
  void (*list_inputs)(const GoPosition *position, int point, int8_t *inputs);
  /* Optional, together: a fast path for linear neurons. */
  size_t table_bytes; /* for each row of the matrix */
  void (*tabulate)(Local *local);
} LocalSight;

extern const LocalSight rings_sight, features_sight;

/* Readies the BlueprintScratch. */
void local_begin(Evaluator *evaluator);

double local_logit(Evaluator *evaluator, const int8_t *inputs);
