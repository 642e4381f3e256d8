/* Evaluating a leaf of a PUCT search: its value, and the priors of its moves. Each Leaf has a game
 * of its own and only reads the tree, so threads may evaluate different leaves at once. */
#pragma once

#include "search/playout.h"
#include "search/puct_tree.h"

enum { PUCT_MAX_BATCH = 256 };

/* The search's settings. */
typedef struct {
  const Evaluator *evaluator; /* of a model that fits the game */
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

static inline bool puct_model_has(const Puct *settings, unsigned head) {
  return settings->evaluator->model->type->heads & head;
}

typedef struct {
  /* What to evaluate: the position after these moves from the root, with this stream. Below the
   * root, the caller also sets the node's `parent` and `edge`. */
  int depth;
  Move path[SEARCH_MAX_DEPTH];
  Rng rng;

  /* What was found. */
  Node *node;
  int ending;        /* an edge that ends the game and has been valued already, or -1 */
  Node *end;         /* that edge's node */
  bool repeats;      /* the position is an ancestor's */
  bool abandoned;    /* the search had to stop in the middle of a playout */
  bool has_forecast; /* the search is friendly, and its model has predicted ownership */
  Forecast forecast;
  Error error;

  Search search; /* the caller's, with this leaf's own game, stream and Error */
  Playout playout;
  int playouts;       /* made so far */
  uint16_t *edge_for; /* by move; stale for the moves that are not legal here */
} Leaf;

/* A leaf for a search from the present position of its game, or NULL if memory is short. Freeing
 * accepts NULL. */
Leaf *puct_leaf_create(const Search *search, const Puct *settings);
void puct_leaf_free(Leaf *leaf);

/* The evaluator is the calling thread's. If this fails, the leaf's Error says why. */
bool puct_leaf_evaluate(Leaf *leaf, const PuctTree *tree, const Puct *settings,
                        Evaluator evaluator);

/* Plays one playout from the root. Black's result is from 0 to 1, or NaN if the search must stop.
 */
bool puct_leaf_play_out(Leaf *leaf, double *result);

/* A prediction's ownership, as the chance that Black gets each cell less the chance that White
 * does.
 */
void puct_read_forecast(const Prediction *prediction, Colour to_play, Forecast *forecast);
