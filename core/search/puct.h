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

#include "search/puct_settings.h"
#include "search/puct_tree.h"
#include "search/search.h"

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

enum { PUCT_LONGEST_LINE = 30 };

/* What a tree knows of one move at its root. */
typedef struct {
  Estimate mean; /* for Black; the root's, if the move has not been tried */
  double prior, merit;
  uint32_t visits;
  int line_length;
  Move line[PUCT_LONGEST_LINE]; /* begins with the move */
} PuctCandidate;

/* Lists the root's moves that are not excluded, in the game's order, and counts them. */
int puct_list_candidates(const PuctTree *tree, PuctCandidate candidates[GAME_MAX_CHOICES]);
