/* The choices in one position of a Monte-Carlo search: their priors, which to sample, and which to
 * play. A user's hook replaces any of these steps. */
#pragma once

#include "search/playout.h"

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

/* Sets the priors of the choices in the game's present position, from a hook, a model's policy or
 * the game's own heuristics: the first that the search has. Without any, they stay as they are. */
bool choices_set_priors(const Playout *playout, const MonteCarlo *settings, Choice *choices,
                        int count, Buffer *scratch);

/* The choice to sample next. */
bool choices_select(const Search *search, const MonteCarlo *settings, const Choice *choices,
                    int count, int *index);

/* The choice to play, and what each was judged by. */
bool choices_best(const Search *search, const MonteCarlo *settings, const Choice *choices,
                  int count, int *index, double *values);
