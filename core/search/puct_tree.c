#include "search/puct_tree.h"

#include <math.h>
#include <string.h>

#include "base/rng.h"

/* Indices count words of this size. */
enum { WORD = sizeof(uint64_t) };

/* Each pending leaf counts as a visit whose utility is this much below the move's mean. */
static const double VIRTUAL_LOSS = 0.5;

static size_t node_bytes(int edges) {
  return (sizeof(Node) + (size_t)edges * sizeof(Edge) + WORD - 1) / WORD * WORD;
}

void puct_tree_release(PuctTree *tree) {
  buffer_release(&tree->nodes);
  *tree = (PuctTree){0};
}

bool puct_tree_has_room(const PuctTree *tree, int nodes, size_t memory) {
  uint64_t bytes = tree->nodes.length + (uint64_t)nodes * node_bytes(GAME_MAX_CHOICES);
  return bytes <= memory && bytes / WORD <= UINT32_MAX;
}

bool puct_tree_add(PuctTree *tree, const Node *node, uint32_t *index) {
  Node *added = buffer_reserve(&tree->nodes, node_bytes(node->count));
  if (!added) return false;
  *index = (uint32_t)(tree->nodes.length / WORD);
  tree->nodes.length += node_bytes(node->count);
  *added = *node;
  for (int i = 0; i < node->count; i++) added->edges[i] = node->edges[i];
  if (*index > 0) puct_node(tree, node->parent)->edges[node->edge].child = *index;
  return true;
}

/* The node that an edge leads to; NULL if there is none, or if the edge is excluded. */
static const Node *child_of(const PuctTree *tree, const Edge *edge) {
  return edge->child && !edge->excluded ? puct_node(tree, edge->child) : NULL;
}

static bool is_lost(const Node *child, double sign) {
  return child->proved && sign * child->mean.result < 0;
}

int puct_tree_select(const PuctTree *tree, const Node *node, double exploration, double reduction) {
  double sign = puct_sign(node->to_play), scale = exploration * sqrt(node->visits + node->pending);
  double tried = 0, highest = -INFINITY;
  int best = -1, untried = -1;
  for (int i = 0; i < node->count; i++) {
    const Edge *edge = &node->edges[i];
    if (edge->excluded) continue;
    if (!edge->child && !edge->pending) {
      if (untried < 0 || edge->prior > node->edges[untried].prior) untried = i;
      continue;
    }
    /* A move whose first visit is pending stands at its parent's mean. */
    double utility = sign * node->mean.utility, visits = 1, pending = 1;
    if (edge->child) {
      const Node *child = puct_node(tree, edge->child);
      if (is_lost(child, sign)) continue;
      utility = sign * child->mean.utility;
      pending = child->pending;
      visits = child->visits + pending;
    }
    tried += edge->prior;
    double value = utility - VIRTUAL_LOSS * pending / visits + scale * edge->prior / (1 + visits);
    if (value > highest) {
      highest = value;
      best = i;
    }
  }
  if (untried < 0) return best;
  /* First-play urgency (Wu 2019): the more of the policy has been tried, the worse the rest is. */
  double urgency = sign * node->mean.utility - reduction * sqrt(tried);
  return urgency + scale * node->edges[untried].prior > highest ? untried : best;
}

/* Orders proved children for the mover: by result, and then a quick win or a slow loss. */
static bool is_better_proof(const Node *child, const Node *other, double sign) {
  double result = sign * child->mean.result;
  if (result != sign * other->mean.result) return result > sign * other->mean.result;
  if (child->distance != other->distance)
    return (child->distance < other->distance) == (result > 0);
  return sign * child->mean.utility > sign * other->mean.utility;
}

/* The mean leaves out the moves that are proved to lose, since they will not be played. */
void puct_tree_refresh(const PuctTree *tree, Node *node) {
  if (node->count == 0) return;
  double sign = puct_sign(node->to_play), visits = 1;
  Estimate sum = node->own;
  const Node *proof = NULL;
  bool all_proved = true;
  for (const Edge *edge = node->edges; edge < node->edges + node->count; edge++) {
    const Node *child = child_of(tree, edge);
    if (!edge->excluded && !(child && child->proved)) all_proved = false;
    if (!child) continue;
    if (child->proved && (!proof || is_better_proof(child, proof, sign))) proof = child;
    if (is_lost(child, sign)) continue;
    visits += child->visits;
    sum.result += child->visits * child->mean.result;
    sum.lead += child->visits * child->mean.lead;
    sum.utility += child->visits * child->mean.utility;
  }
  node->proved = proof && (all_proved || sign * proof->mean.result > 0);
  if (node->proved) {
    node->mean = proof->mean;
    node->distance = (uint16_t)(proof->distance + 1);
  } else {
    node->mean = (Estimate){sum.result / visits, sum.lead / visits, sum.utility / visits};
  }
}

void puct_tree_back_up(const PuctTree *tree, uint32_t index) {
  for (;; index = puct_node(tree, index)->parent) {
    Node *node = puct_node(tree, index);
    node->visits++;
    puct_tree_refresh(tree, node);
    if (index == 0) return;
  }
}

double puct_tree_merit(const PuctTree *tree, const Node *node, const Edge *edge) {
  if (!edge->child) return fmin(edge->prior, 0.999);
  const Node *child = puct_node(tree, edge->child);
  double sign = puct_sign(node->to_play), utility = sign * child->mean.utility;
  double fraction = 0.5 + 0.5 * utility / (1 + fabs(utility));
  if (is_lost(child, sign)) return -1 / (1 + child->distance + fraction);
  if (child->proved && child->mean.result != 0)
    return node->visits + 2 + 1 / (2 + child->distance - fraction);
  return child->visits + fraction;
}

const Edge *puct_tree_best(const PuctTree *tree, const Node *node) {
  const Edge *best = NULL;
  double greatest = -INFINITY;
  for (const Edge *edge = node->edges; edge < node->edges + node->count; edge++) {
    double merit = edge->excluded ? -INFINITY : puct_tree_merit(tree, node, edge);
    if (merit > greatest) {
      greatest = merit;
      best = edge;
    }
  }
  return best;
}

/* The node of the game's position, if the moves since the root lead to one; otherwise 0. */
static uint32_t find_position(const PuctTree *tree, const Game *game) {
  uint32_t index = 0;
  for (int ply = tree->move_count; ply < game->type->move_count(game); ply++) {
    const Node *node = puct_node(tree, index);
    Turn turn = game->type->turn(game, ply);
    index = 0;
    for (int i = 0; i < node->count; i++)
      if (node->edges[i].move == turn.move) index = node->edges[i].child;
    if (index == 0 || turn.colour != node->to_play) return 0;
  }
  const Node *found = puct_node(tree, index);
  return found->count > 0 && found->hash == game->type->hash(game) ? index : 0;
}

/* Slides the nodes below `root` to the front. Parents come before their children, so one pass can
 * mark each node's children, and tell them where their parent has gone, before it reaches them. */
static void keep_subtree(PuctTree *tree, uint32_t root) {
  uint32_t end = (uint32_t)(tree->nodes.length / WORD), to = 0;
  puct_node(tree, root)->kept = true;
  for (uint32_t from = root, words = 0; from < end; from += words) {
    words = (uint32_t)(node_bytes(puct_node(tree, from)->count) / WORD);
    if (!puct_node(tree, from)->kept) continue;
    Node *node = memmove(puct_node(tree, to), puct_node(tree, from), (size_t)words * WORD);
    node->kept = false;
    if (to > 0) puct_node(tree, node->parent)->edges[node->edge].child = to;
    for (const Edge *edge = node->edges; edge < node->edges + node->count; edge++) {
      if (!edge->child) continue;
      puct_node(tree, edge->child)->kept = true;
      puct_node(tree, edge->child)->parent = to;
    }
    to += words;
  }
  tree->nodes.length = (size_t)to * WORD;
}

/* A checksum of a game's position, and of the moves that led to it. */
static uint64_t history_key(const Game *game) {
  Rng key = {game->type->hash(game)};
  for (int i = game->type->move_count(game) - 1; i >= 0; i--) {
    Turn turn = game->type->turn(game, i);
    key = rng_branch(key, 2 * (uint64_t)turn.move + turn.colour);
  }
  return key.state;
}

bool puct_tree_follow(PuctTree *tree, Game *game, bool reuse) {
  int count = game->type->move_count(game);
  bool longer = tree->has_history && count > tree->move_count;
  uint32_t root = 0;
  if (longer && reuse && tree->nodes.length > 0 && !tree->has_repetition)
    root = find_position(tree, game);

  uint64_t whole = history_key(game);
  if (longer) game_undo_to(game, tree->move_count);
  bool continues = longer && history_key(game) == tree->history;
  if (continues && root > 0)
    keep_subtree(tree, root);
  else
    tree->nodes.length = 0;
  *tree =
      (PuctTree){.nodes = tree->nodes, .has_history = true, .move_count = count, .history = whole};
  return continues;
}

bool puct_tree_is_at(const PuctTree *tree, const Game *game) {
  return tree->nodes.length > 0 && game->type->move_count(game) == tree->move_count &&
         history_key(game) == tree->history;
}

int puct_tree_line(const PuctTree *tree, const Edge *edge, Move *line, int most) {
  int length = 0;
  line[length++] = edge->move;
  while (edge->child && length < most) {
    edge = puct_tree_best(tree, puct_node(tree, edge->child));
    if (!edge || !edge->child) break;
    line[length++] = edge->move;
  }
  return length;
}
