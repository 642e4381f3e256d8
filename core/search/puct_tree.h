/* The tree of a PUCT search: its nodes, how a move is selected, and how values and proofs are
 * backed up. It asks no model, and only puct_tree_follow looks at a game.
 *
 * Nodes lie one after another in one buffer, the root first, and every node after its parent. A
 * node is known by its index there, since adding one may move them all. Threads may read a tree
 * while none changes it.
 */
#pragma once

#include "base/buffer.h"
#include "base/game.h"

/* What a position is worth to Black. */
typedef struct {
  double result;  /* from -1 for a sure loss to 1 for a sure win */
  double lead;    /* in points; 0 unless the model predicts ownership */
  double utility; /* what the search maximises: the result, and a little for the lead */
} Estimate;

typedef struct {
  float prior;
  uint32_t child; /* 0 until the move has been tried */
  Move move;
  bool pending;  /* the move's result is waiting to be evaluated */
  bool excluded; /* the search may not play it; only at the root */
} Edge;

typedef struct {
  uint64_t hash;
  Estimate own;  /* of this position alone */
  Estimate mean; /* over the visits, or exact once the node is proved */
  uint32_t parent, visits;
  uint16_t edge;     /* the parent's, which leads here */
  uint16_t count;    /* of its edges: one for each legal move, or none if the search ends here */
  uint16_t pending;  /* leaves below it that are waiting to be evaluated */
  uint16_t distance; /* if it is proved, the moves to the end */
  uint8_t to_play;
  bool proved; /* `mean.result` is then -1, 0 or 1 with best play */
  bool kept;   /* while the root is being changed */
  Edge edges[];
} Node;

/* Zeroed, it is empty. Its owner frees it with puct_tree_release. */
typedef struct {
  Buffer nodes;
  /* The game that led to the root: its length, and a checksum of its positions and moves. */
  bool has_history;
  int move_count;
  uint64_t history;
  /* Some node is a draw because it repeats an ancestor, which is true only under this root. */
  bool has_repetition;
  /* The sum of the forecasts of so many leaves, since the root was last changed. Only a friendly
   * search adds to it. */
  uint32_t forecasts;
  Forecast forecast;
} PuctTree;

void puct_tree_release(PuctTree *tree);

static inline Node *puct_node(const PuctTree *tree, uint32_t index) {
  return (Node *)((uint64_t *)tree->nodes.bytes + index);
}

/* What to multiply an Estimate by, to have it for `colour`. */
static inline double puct_sign(Colour colour) { return colour == BLACK ? 1 : -1; }

/* Whether the tree may grow by so many nodes of any size. */
bool puct_tree_has_room(const PuctTree *tree, int nodes, size_t memory);

/* Adds a copy of `node` with its edges, as the root if the tree is empty, and otherwise below its
 * `parent` and `edge`. False if memory is short. */
bool puct_tree_add(PuctTree *tree, const Node *node, uint32_t *index);

/* The edge to follow from a node that has some, by PUCT with first-play urgency. */
int puct_tree_select(const PuctTree *tree, const Node *node, double exploration, double reduction);

/* Works out a node's mean and its proof again, from its children's. */
void puct_tree_refresh(const PuctTree *tree, Node *node);

/* Counts a visit to a node and to all above it, and refreshes them. */
void puct_tree_back_up(const PuctTree *tree, uint32_t index);

/* What the final choice is made by. It is the move's visits plus a fraction, which is from its
 * value or, without visits, its prior. A proved win gets more than any other move, and a proved
 * loss less than 0. */
double puct_tree_merit(const PuctTree *tree, const Node *node, const Edge *edge);

/* The edge of the greatest merit that is not excluded, or NULL. */
const Edge *puct_tree_best(const PuctTree *tree, const Node *node);

/* An edge's move and the play that is expected after it, up to `most` moves. Returns their count.
 */
int puct_tree_line(const PuctTree *tree, const Edge *edge, Move *line, int most);

/* Makes the game's position the root. Returns whether the game continues the one that led to the
 * old root, by a move or more. If so and if `reuse`, what lies below the new root stays; otherwise
 * the tree is emptied. The caller sees to it that the rules are the same. This takes back the
 * new moves of `game`, which should therefore be a copy. */
bool puct_tree_follow(PuctTree *tree, Game *game, bool reuse);

/* Whether the tree's root is the game's position, reached by the same moves. */
bool puct_tree_is_at(const PuctTree *tree, const Game *game);
