/* The settings of the Monte-Carlo searches, which montecarlo.h describes. */
#pragma once

#include "search/search.h"

typedef enum { MC_PLAIN, MC_AMAF, MC_UCB, MC_UCT } MonteCarloKind;

typedef struct {
  MonteCarloKind kind;
  int playouts;       /* in all; the kinds that sample every move equally round it up */
  double alpha;       /* MC_AMAF's weight for the all-moves-as-first rate */
  double exploration; /* c */
  double rave; /* the visits at which a move's own rate counts as much as AMAF's; 0 for none */
  double prior_weight; /* the playouts that a prior from a hook or a policy is worth */
  double temperature;  /* of the softmax that turns a policy's logits into probabilities */
  double puct;         /* the weight of the PUCT term */
  int expand;          /* the visits a leaf needs before it gets children */
  bool informed;       /* use the game's own playout policy, if it has one */
  bool game_priors;    /* and its own priors */
} MonteCarlo;
