/* The settings of the Monte-Carlo searches. */
#pragma once

#include "search/search.h"

typedef enum { MC_PLAIN, MC_AMAF, MC_UCB, MC_UCT } MonteCarloKind;

typedef struct {
  MonteCarloKind kind;
  int playouts; /* the kinds that sample every move equally round it up */
  /* montecarlo.c describes these. Each is 0 in a kind that has no such option. */
  double alpha, c, rave, temperature, bias, prior_weight;
  int expand;
  bool informed;    /* use the game's own playout policy, if it has one */
  bool game_priors; /* and its own priors */
} MonteCarlo;
