/* The settings of the Monte-Carlo searches, which montecarlo.h describes. */
#pragma once

#include "search/search.h"

typedef enum { MC_PLAIN, MC_AMAF, MC_UCB, MC_TREE } MonteCarloKind;

typedef struct {
  MonteCarloKind kind;
  int playouts; /* in all; those that sample alike round it up */
  double alpha;
  double exploration; /* c */
  double rave; /* the visits at which a move's own rate counts as much as AMAF's; 0 for none */
  double prior_weight; /* the playouts that a hook's prior is worth */
  double temperature;  /* at which a guide's scores become shares of its belief */
  double bias;         /* how strongly those draw playouts */
  int expand;          /* the visits a leaf needs before it gets children */
  bool informed;       /* use the game's own knowledge in playouts */
  bool hunches;        /* and for priors */
} MonteCarlo;
