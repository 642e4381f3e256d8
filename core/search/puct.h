/* PUCT, the tree search of AlphaZero (Silver and others 2018), for any game and any model.
 *
 * Each visit descends by the highest Q + c x P x sqrt(N)/(1 + n), where Q is a move's mean utility,
 * P its prior, n its visits and N its parent's. The model gives the leaf its value and its priors.
 * A model without a value gets a playout. Finished games have exact values, and proofs are backed
 * up.
 *
 * Leaves are picked in batches under virtual loss, evaluated side by side, and backed up in order.
 * So the result depends on `batch`, and never on `threads`. The search stops when its memory is
 * full.
 */
#pragma once

#include "search/puct_leaf.h"

extern const Option puct_options[];

typedef struct {
  /* Its value is a win rate, its moves' values are their merits (puct_tree.h), and its nodes are
   * the leaves that this search evaluated. */
  SearchResult found;
  double lead;    /* in points, for the side to play */
  int visits;     /* at the root, with those of a kept tree */
  bool continues; /* the game continues that of the tree's last search */
} PuctResult;

/* The tree is empty, or was last used with the same model and the same rules. */
bool search_puct(const Search *search, const Puct *settings, PuctTree *tree, PuctResult *result);
