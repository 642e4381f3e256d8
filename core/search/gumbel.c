#include "search/gumbel.h"

#include "base/maths.h"
#include "base/softmax.h"

/* Values are Black's throughout the tree, so a side that moves twice needs no special care. */
typedef struct {
  float result, utility;
} Value;

typedef struct {
  float logit;    /* the model's, less that of its favourite move */
  Value sum;      /* over its visits */
  uint32_t child; /* the offset of its Node, or 0 */
  uint32_t visits;
  Move move;
} Edge;

/* Nodes lie end to end in a buffer, the root first. One with no edges needs no search: the game is
 * over, has repeated itself, or can be won in one move. */
typedef struct {
  uint64_t hash;
  Value value; /* the model's, or the game's own */
  int count;
  float sign;  /* 1 if Black is to play, and -1 if White is */
  bool proved; /* its value is certain */
  Edge edges[];
} Node;

_Static_assert(sizeof(Edge) % _Alignof(Node) == 0, "each node must be aligned");

static size_t node_bytes(int count) { return sizeof(Node) + (size_t)count * sizeof(Edge); }

static Node *node_at(const GumbelTree *tree, uint32_t offset) {
  return (Node *)((char *)tree->nodes.bytes + offset);
}

/* Appends a node for the search's present position. */
static Node *add_node(GumbelTree *tree, const Search *search, int count) {
  const Game *game = search->game;
  Node *node = buffer_reserve(&tree->nodes, node_bytes(count));
  if (!node || tree->nodes.length > UINT32_MAX / 2) {
    error_no_memory(search->error);
    return NULL;
  }
  tree->nodes.length += node_bytes(count);
  *node = (Node){.hash = game->type->hash(game),
                 .count = count,
                 .sign = game->type->to_play(game) == BLACK ? 1 : -1};
  return node;
}

static Value value_of(const Gumbel *settings, double result, double lead) {
  return (Value){(float)result, (float)(result + search_lead_utility(lead, settings->lead_weight))};
}

/* A proved win is worth this much more at the end of the game, and keeps a share of that for each
 * move before. So the winner learns to hurry, and the loser to hold out. */
static const float HASTE = 0.3F, HASTE_KEPT = 0.8F;

static Value a_move_before(Value proved) {
  return (Value){proved.result, proved.result + HASTE_KEPT * (proved.utility - proved.result)};
}

static bool add_end(GumbelTree *tree, const Search *search, const Gumbel *settings) {
  const Game *game = search->game;
  Node *node = add_node(tree, search, 0);
  if (!node) return false;
  if (!game->type->over(game)) return true; /* a repetition, which is a draw */
  Colour winner = game_winner(game);
  double points[2] = {0, 0};
  if (game->type->owners) game->type->score(game, points);
  node->value =
      value_of(settings, (winner == BLACK) - (winner == WHITE), points[BLACK] - points[WHITE]);
  node->proved = settings->proofs;
  if (node->proved) node->value.utility += HASTE * node->value.result;
  return true;
}

static bool add_prediction(GumbelTree *tree, const Search *search, const Gumbel *settings) {
  Evaluator *evaluator = search->policy_model;
  Prediction prediction;
  prediction.lead = 0;
  evaluator->symmetry = rng_below(search->rng, 8);
  if (!evaluator_predict_legal(evaluator, search->game, &prediction, search->error)) return false;
  Node *node = add_node(tree, search, prediction.count);
  if (!node) return false;
  node->value = value_of(settings, node->sign * maths_tanh((float)prediction.value),
                         node->sign * prediction.lead);
  double best = best_score(prediction.scores, prediction.count);
  for (int i = 0; i < prediction.count; i++)
    node->edges[i] =
        (Edge){.logit = (float)(prediction.scores[i] - best), .move = prediction.moves[i]};
  return true;
}

static bool add_unfinished(GumbelTree *tree, const Search *search, const Gumbel *settings) {
  Move moves[GAME_MAX_CHOICES];
  int wins = settings->look_ahead ? game_candidates(search->game, moves) : 0;
  if (!search_keep_wins(search, moves, &wins, 1)) return false;
  if (wins == 0) return add_prediction(tree, search, settings);
  Node *node = add_node(tree, search, 0);
  if (!node) return false;
  node->value = value_of(settings, node->sign, 0);
  node->proved = settings->proofs;
  if (node->proved) node->value.utility += HASTE * HASTE_KEPT * node->sign;
  return true;
}

static bool find_root(GumbelTree *tree, const Search *search, const Gumbel *settings) {
  if (tree->nodes.length > 0 && node_at(tree, 0)->count > 0) return true;
  gumbel_clear(tree);
  return add_prediction(tree, search, settings);
}

/* What is known of a node, for the paper's completed values (its appendix D). */
typedef struct {
  Value mixed; /* stands in for each move that has no visits */
  float visits;
  float scale; /* turns a difference in utility into one in logits, for the side to play */
} Summary;

static Summary summarise(const Node *node, const Gumbel *settings) {
  float visits = 0, most = 0, priors = 0;
  Value sum = {0, 0};
  for (const Edge *edge = node->edges; edge < node->edges + node->count; edge++) {
    if (edge->visits == 0) continue;
    float own = (float)edge->visits, prior = softmax_weight(-edge->logit);
    visits += own;
    most = own > most ? own : most;
    priors += prior;
    sum.result += prior * edge->sum.result / own;
    sum.utility += prior * edge->sum.utility / own;
  }
  float weight = visits > 0 ? visits / priors : 0;
  return (Summary){.mixed = {(node->value.result + weight * sum.result) / (1 + visits),
                             (node->value.utility + weight * sum.utility) / (1 + visits)},
                   .visits = visits,
                   .scale = node->sign * (float)settings->value_scale * (1 + most / 50)};
}

/* What the search adds to a move's logit. */
static float advantage(const Edge *edge, const Summary *summary) {
  if (edge->visits == 0) return 0;
  return summary->scale * (edge->sum.utility / (float)edge->visits - summary->mixed.utility);
}

static void improve_policy(const Node *node, const Summary *summary, float *probabilities) {
  double logits[GAME_MAX_CHOICES];
  for (int i = 0; i < node->count; i++)
    logits[i] = node->edges[i].logit + advantage(&node->edges[i], summary);
  softmax_of(logits, node->count, probabilities);
}

/* Below the root: the move whose share of the visits lags its probability the most. */
static int select_edge(const Node *node, const Gumbel *settings) {
  Summary summary = summarise(node, settings);
  float probabilities[GAME_MAX_CHOICES], most = -INFINITY;
  improve_policy(node, &summary, probabilities);
  int best = 0;
  for (int i = 0; i < node->count; i++) {
    float lag = probabilities[i] - (float)node->edges[i].visits / (1 + summary.visits);
    if (lag <= most) continue;
    most = lag;
    best = i;
  }
  return best;
}

typedef struct {
  int length;
  struct {
    uint32_t node;
    int edge;
  } steps[SEARCH_MAX_DEPTH];
} Path;

static bool repeats(const GumbelTree *tree, const Path *path, const Game *game) {
  if (!game->type->info(game).memoryless) return false;
  uint64_t hash = game->type->hash(game);
  for (int i = 0; i < path->length; i++)
    if (node_at(tree, path->steps[i].node)->hash == hash) return true;
  return false;
}

/* Plays down the tree from one of the root's edges, and adds the leaf if that is new. */
static bool descend(GumbelTree *tree, const Search *search, const Gumbel *settings, int edge,
                    Path *path, uint32_t *leaf) {
  const Game *game = search->game;
  for (uint32_t at = 0;; edge = select_edge(node_at(tree, at), settings)) {
    Edge *chosen = &node_at(tree, at)->edges[edge];
    if (!search_play(search, chosen->move)) return false;
    path->steps[path->length].node = at;
    path->steps[path->length++].edge = edge;
    if (chosen->child == 0) {
      *leaf = chosen->child = (uint32_t)tree->nodes.length;
      bool ends = game->type->over(game) || repeats(tree, path, game);
      return (ends ? add_end : add_unfinished)(tree, search, settings);
    }
    *leaf = at = chosen->child;
    const Node *node = node_at(tree, at);
    if (node->count == 0 || node->proved || path->length == SEARCH_MAX_DEPTH) return true;
  }
}

/* A node is proved once one of its moves is a proved win, or all of them are proved. */
static void try_to_prove(const GumbelTree *tree, Node *node) {
  const Node *best = NULL;
  bool all = true;
  for (const Edge *edge = node->edges; edge < node->edges + node->count; edge++) {
    const Node *child = node_at(tree, edge->child);
    if (edge->child == 0 || !child->proved)
      all = false;
    else if (!best || node->sign * child->value.utility > node->sign * best->value.utility)
      best = child;
  }
  if (!best || !(all || node->sign * best->value.result == 1)) return;
  node->value = a_move_before(best->value);
  node->proved = true;
}

static void back_up_proofs(const GumbelTree *tree, const Path *path) {
  for (int i = path->length - 1; i >= 0; i--) {
    Node *node = node_at(tree, path->steps[i].node);
    Edge *edge = &node->edges[path->steps[i].edge];
    const Node *child = node_at(tree, edge->child);
    if (!child->proved) return;
    float visits = (float)edge->visits;
    edge->sum = (Value){visits * child->value.result, visits * child->value.utility};
    try_to_prove(tree, node);
  }
}

static bool simulate(GumbelTree *tree, const Search *search, const Gumbel *settings, int edge) {
  Path path;
  path.length = 0;
  uint32_t leaf = 0;
  if (!descend(tree, search, settings, edge, &path, &leaf)) return false;
  Value value = node_at(tree, leaf)->value;
  for (int i = 0; i < path.length; i++) {
    Edge *visited = &node_at(tree, path.steps[i].node)->edges[path.steps[i].edge];
    visited->visits++;
    visited->sum.result += value.result;
    visited->sum.utility += value.utility;
    search->game->type->undo(search->game);
  }
  back_up_proofs(tree, &path);
  return true;
}

/* If any moves at the root win at once, they share the whole policy. Otherwise the count is 0. */
static bool take_wins(const GumbelTree *tree, const Search *search, GumbelResult *result) {
  const Node *root = node_at(tree, 0);
  result->count = root->count;
  for (int i = 0; i < root->count; i++) result->moves[i] = root->edges[i].move;
  if (!search_keep_wins(search, result->moves, &result->count, root->count)) return false;
  if (result->count == 0) return true;
  for (int i = 0; i < result->count; i++) result->probabilities[i] = 1 / (float)result->count;
  result->move = result->moves[rng_below(search->rng, result->count)];
  result->value = root->sign;
  return true;
}

/* A move at the root, with its logit plus its Gumbel noise. */
typedef struct {
  int edge;
  float noisy_logit, score;
} Contender;

/* Brings the `kept` highest scores to the front, best first. */
static void keep_best(Contender *contenders, int count, int kept) {
  for (int place = 0; place < kept; place++) {
    int best = place;
    for (int i = place + 1; i < count; i++)
      if (contenders[i].score > contenders[best].score) best = i;
    Contender chosen = contenders[best];
    contenders[best] = contenders[place];
    contenders[place] = chosen;
  }
}

/* Gumbel noise is minus the logarithm of an exponential variable. */
static void sample_contenders(const Node *root, Rng *rng, Contender *contenders, int wanted) {
  for (int i = 0; i < root->count; i++) {
    double exponential = 1e-12 - maths_log(1 - rng_float(rng));
    float noisy_logit = root->edges[i].logit - (float)maths_log(exponential);
    contenders[i] = (Contender){.edge = i, .noisy_logit = noisy_logit, .score = noisy_logit};
  }
  keep_best(contenders, root->count, wanted);
}

static void describe_root(const GumbelTree *tree, const Gumbel *settings, GumbelResult *result) {
  const Node *root = node_at(tree, 0);
  Summary summary = summarise(root, settings);
  improve_policy(root, &summary, result->probabilities);
  result->count = root->count;
  result->value = 0;
  int best = 0;
  for (int i = 0; i < root->count; i++) {
    const Edge *edge = &root->edges[i];
    float own = edge->visits > 0 ? edge->sum.result / (float)edge->visits : summary.mixed.result;
    result->moves[i] = edge->move;
    result->value += result->probabilities[i] * own;
    if (result->probabilities[i] > result->probabilities[best]) best = i;
  }
  result->move = root->edges[best].move;
}

/* Whether the search so far bears out the model's favourite, and leaves too little doubt to go on.
 */
static bool is_settled(const Node *root, const Summary *summary, int leader, double doubt) {
  if (doubt == 0 || root->edges[leader].logit < 0) return false;
  float probabilities[GAME_MAX_CHOICES];
  improve_policy(root, summary, probabilities);
  return probabilities[leader] > 1 - doubt;
}

bool gumbel_glance(GumbelTree *tree, const Search *search, const Gumbel *settings,
                   GumbelResult *result) {
  if (!find_root(tree, search, settings)) return false;
  describe_root(tree, settings, result);
  return true;
}

bool gumbel_search(GumbelTree *tree, const Search *search, const Gumbel *settings,
                   GumbelResult *result) {
  if (!find_root(tree, search, settings)) return false;
  if (settings->look_ahead) {
    if (!take_wins(tree, search, result)) return false;
    if (result->count > 0) return true;
  }

  /* 1. Sample the moves to consider. */
  int budget = settings->simulations, count = node_at(tree, 0)->count, rounds = 0;
  if (count > settings->considered) count = settings->considered;
  if (count > budget) count = budget;
  Contender contenders[GAME_MAX_CHOICES];
  contenders[0] = (Contender){0};
  sample_contenders(node_at(tree, 0), search->rng, contenders, count);

  /* 2. In each round, simulate them all equally and drop the worse half. */
  while (1 << rounds < count) rounds++;
  for (; rounds > 0; rounds--) {
    int each = budget / (rounds * count);
    if (each == 0 && budget >= count) each = 1;
    for (int i = 0; i < each * count; i++, budget--)
      if (!simulate(tree, search, settings, contenders[i % count].edge)) return false;
    const Node *root = node_at(tree, 0);
    Summary summary = summarise(root, settings);
    for (int i = 0; i < count; i++)
      contenders[i].score =
          contenders[i].noisy_logit + advantage(&root->edges[contenders[i].edge], &summary);
    keep_best(contenders, count, (count + 1) / 2);
    count = (count + 1) / 2;
    if (is_settled(root, &summary, contenders[0].edge, settings->doubt)) break;
  }

  /* 3. Play the best that is left. */
  describe_root(tree, settings, result);
  result->move = node_at(tree, 0)->edges[contenders[0].edge].move;
  return true;
}

/* Copies breadth first: each copied node's children are appended, and then reached in their turn.
 */
bool gumbel_advance(GumbelTree *tree, Move move) {
  uint32_t child = 0;
  const Node *root = tree->nodes.length > 0 ? node_at(tree, 0) : NULL;
  for (int i = 0; root && i < root->count; i++)
    if (root->edges[i].move == move) child = root->edges[i].child;
  if (child == 0) {
    gumbel_clear(tree);
    return true;
  }

  Buffer *kept = &tree->spare;
  if (!buffer_recycle(kept, tree->nodes.length)) return false;
  buffer_append(kept, node_at(tree, child), node_bytes(node_at(tree, child)->count));
  for (size_t at = 0; at < kept->length;) {
    Node *node = (Node *)((char *)kept->bytes + at);
    for (Edge *edge = node->edges; edge < node->edges + node->count; edge++) {
      if (edge->child == 0) continue;
      const Node *old = node_at(tree, edge->child);
      edge->child = (uint32_t)kept->length;
      buffer_append(kept, old, node_bytes(old->count));
    }
    at += node_bytes(node->count);
  }
  *tree = (GumbelTree){.nodes = *kept, .spare = tree->nodes};
  return true;
}

void gumbel_release(GumbelTree *tree) {
  buffer_release(&tree->nodes);
  buffer_release(&tree->spare);
}
