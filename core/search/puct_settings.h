/* The settings of the PUCT search. */
#pragma once

#include "models/model.h"

enum { PUCT_MAX_BATCH = 256 };

typedef struct {
  const Evaluator *evaluator; /* of a model that fits the game, and has no `given_inputs` */
  /* puct.c describes these. `visits` counts those of a kept tree too, and `threads` must be 1 if
   * the rules or the model are a user's code. */
  int visits, threads, batch;
  double c, fpu, temperature, point;
  bool reuse, stop_early;

  bool resume;   /* keep the whole tree, if its root is this very position */
  bool partial;  /* only grow the tree, and leave the question of passing for a later call */
  bool friendly; /* dead pieces are taken off at the end, as people do, whatever the rules say */
  /* Moves that the search may not play at the root. */
  const Move *avoided;
  int avoided_count;
} Puct;

extern const Option puct_options[];

static inline bool puct_model_has(const Puct *settings, unsigned head) {
  return settings->evaluator->model->type->heads & head;
}
