/* The settings of the PUCT search, which puct.h describes. */
#pragma once

#include "models/model.h"

enum { PUCT_MAX_BATCH = 256 };

typedef struct {
  const Evaluator *evaluator; /* of a model that fits the game, and has no `given_inputs` */
  int visits;                 /* at the root, with those of a kept tree */
  int batch;                  /* the most leaves that are evaluated side by side */
  int threads;                /* 1 for a game whose rules are a user's code */
  double exploration;         /* c */
  double reduction;           /* of an untried move's value, for first-play urgency */
  double temperature;         /* of the softmax that turns logits into priors */
  double point;               /* the utility of a point of lead, where a win's is 1 */
  bool reuse;                 /* keep what lies below the new root */
  bool stop_early;
  bool resume;   /* keep the whole tree, if its root is this very position */
  bool partial;  /* only grow the tree, and leave the question of passing for a later call */
  bool friendly; /* dead pieces are taken off at the end, as people do, whatever the rules say */
  /* Moves that the search may not play at the root. */
  const Move *avoided;
  int avoided_count;
} Puct;

static inline bool puct_model_has(const Puct *settings, unsigned head) {
  return settings->evaluator->model->type->heads & head;
}
