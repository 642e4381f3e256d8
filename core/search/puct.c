#include "search/puct.h"

#include <math.h>

#include "base/parallel.h"
#include "os/clock.h"
#include "search/puct_ending.h"

const Option puct_options[] = {
    {OPTION(Puct, visits, OPTION_INTEGER), OPTION_NO_DEFAULT, 1, 2e9,
     "for each move; 400, or as many as a time allows"},
    {OPTION(Puct, threads, OPTION_INTEGER), 1, 1, POOL_MAX_WORKERS,
     "that evaluate a batch; no move changes"},
    {OPTION(Puct, batch, OPTION_INTEGER), 16, 1, PUCT_MAX_BATCH,
     "the most leaves evaluated side by side"},
    {OPTION(Puct, c, OPTION_NUMBER), 0.7, 0, 1000, "weight of exploration"},
    {OPTION(Puct, fpu, OPTION_NUMBER), 0.2, 0, 1000,
     "first-play urgency: how much worse an untried move is held"},
    {OPTION(Puct, temperature, OPTION_NUMBER), OPTION_NO_DEFAULT, 0.001, 1000,
     "of the softmax that turns logits into priors; 1.4, or 6 for a model without a value"},
    {OPTION(Puct, point, OPTION_NUMBER), 0.02, 0, 1,
     "what a point of lead is worth, where a win is 1"},
    {OPTION(Puct, reuse, OPTION_FLAG), true, .help = "keep the tree between moves"},
    {OPTION(Puct, stop_early, OPTION_FLAG), true,
     .help = "stop when more visits would change little"},
    {0},
};

/* Leaves in one batch cannot learn from each other, so a batch grows by one leaf for this many
 * visits at the root. */
enum { VISITS_PER_LEAF = 24 };

/* Results beyond which a game counts as decided, for stopping early, and as hopeless, for passing.
 */
static const double DECIDED = 0.96, HOPELESS = -0.9;

typedef struct {
  const Search *search;
  const Puct *settings;
  PuctTree *tree;
  double began;
  uint32_t inherited; /* visits that the root had then */
  int64_t wanted;     /* visits that it should have at the end */
  uint64_t evaluated;

  Leaf *leaves[PUCT_MAX_BATCH]; /* each is made when it is first needed */
  int count;                    /* in the present batch */
  Executor executor;
  Evaluator evaluators[PUCT_MAX_BATCH]; /* by worker; each is opened when it is first needed */
} State;

static Node *root_of(const State *state) { return puct_node(state->tree, 0); }

/* The next leaf of the batch, with a stream of its own; NULL if memory is short. */
static Leaf *next_leaf(State *state) {
  Leaf **leaf = &state->leaves[state->count];
  if (!*leaf) *leaf = puct_leaf_create(state->search, state->settings);
  if (!*leaf) return NULL;
  (*leaf)->depth = 0;
  (*leaf)->rng = (Rng){rng_next(state->search->rng)};
  *(*leaf)->node = (Node){0};
  return *leaf;
}

/* Puts a virtual loss on the way to a leaf, or takes it off. */
static void set_pending(const PuctTree *tree, const Leaf *leaf, bool pending) {
  uint32_t index = leaf->node->parent;
  puct_node(tree, index)->edges[leaf->node->edge].pending = pending;
  for (;; index = puct_node(tree, index)->parent) {
    puct_node(tree, index)->pending += pending ? 1 : -1;
    if (index == 0) return;
  }
}

/* Descends to a move that has not been tried, and adds it to the batch. A descent that meets a node
 * whose value is final is backed up at once. Returns false if it meets a leaf of this batch. */
static bool descend(State *state, Leaf *leaf) {
  const Puct *settings = state->settings;
  for (uint32_t index = 0;;) {
    const Node *node = puct_node(state->tree, index);
    if (node->proved || node->count == 0) {
      puct_tree_back_up(state->tree, index);
      return true;
    }
    int chosen = puct_tree_select(state->tree, node, settings->c, settings->fpu);
    const Edge *edge = &node->edges[chosen];
    if (edge->pending) return false;
    leaf->path[leaf->depth++] = edge->move;
    if (!edge->child) {
      leaf->node->parent = index;
      leaf->node->edge = (uint16_t)chosen;
      set_pending(state->tree, leaf, true);
      state->count++;
      return true;
    }
    index = edge->child;
  }
}

static bool evaluate_leaf(void *context, long index, Worker *worker, Error *error) {
  State *state = context;
  Leaf *leaf = state->leaves[index];
  Evaluator *own = &state->evaluators[worker->number];
  if (!own->model && !evaluator_open(own, state->evaluators[0].model, worker->scratch, error))
    return false;
  if (puct_leaf_evaluate(leaf, state->tree, state->settings, *own)) return true;
  *error = leaf->error;
  return false;
}

static bool add_leaf(State *state, Leaf *leaf) {
  PuctTree *tree = state->tree;
  if (leaf->depth > 0) set_pending(tree, leaf, false);
  if (leaf->abandoned && leaf->depth > 0) return true;
  uint32_t index = 0, end = 0;
  if (!puct_tree_add(tree, leaf->node, &index)) return error_no_memory(state->search->error);
  leaf->end->parent = index;
  if (leaf->ending >= 0 && !puct_tree_add(tree, leaf->end, &end))
    return error_no_memory(state->search->error);
  tree->has_repetition |= leaf->repeats;
  if (leaf->has_forecast) {
    for (int cell = 0; cell < GAME_MAX_CELLS; cell++)
      tree->forecast.for_black[cell] += leaf->forecast.for_black[cell];
    tree->forecasts++;
  }
  puct_tree_back_up(tree, index);
  state->evaluated++;
  return true;
}

static bool finish_batch(State *state) {
  if (!parallel_for(&state->executor, state->count, 1, evaluate_leaf, state, state->search->error))
    return false;
  for (int i = 0; i < state->count; i++)
    if (!add_leaf(state, state->leaves[i])) return false;
  state->count = 0;
  return true;
}

/* The visits that the search will have made when it ends, by its count or by its clock. */
static double final_visits(const State *state) {
  double visits = root_of(state)->visits, made = visits - state->inherited;
  if (state->search->deadline <= 0) return (double)state->wanted;
  double now = os_wall_seconds(), rate = (made + 1) / (now - state->began + 1e-9);
  return fmin((double)state->wanted, visits + rate * (state->search->deadline - now));
}

/* Stops when the best move cannot be overtaken. If the game is decided or the move is forced, a
 * quarter of the visits is enough for a value. */
static bool can_stop_early(const State *state) {
  const Node *root = root_of(state);
  double first = -1, second = -1;
  for (const Edge *edge = root->edges; edge < root->edges + root->count; edge++) {
    double merit = edge->excluded ? -1 : puct_tree_merit(state->tree, root, edge);
    if (merit > first) {
      second = first;
      first = merit;
    } else if (merit > second) {
      second = merit;
    }
  }
  double wanted = final_visits(state);
  if (floor(first) - floor(second) > wanted - root->visits) return true;
  return (second < 0 || fabs(root->mean.result) > DECIDED) && 4.0 * root->visits >= wanted;
}

/* Searches until the root has `wanted` visits, or something else stops it. */
static bool grow(State *state, int64_t wanted) {
  const Search *search = state->search;
  state->wanted = wanted;
  puct_tree_refresh(state->tree, root_of(state));
  while (root_of(state)->visits < wanted && !root_of(state)->proved && !search_must_stop(search)) {
    if (state->settings->stop_early && can_stop_early(state)) break;
    int64_t size = 1 + root_of(state)->visits / VISITS_PER_LEAF;
    if (size > state->settings->batch) size = state->settings->batch;
    if (size > wanted - root_of(state)->visits) size = wanted - root_of(state)->visits;
    /* A leaf may bring a second, small node with it. */
    while (size > 0 && !puct_tree_has_room(state->tree, (int)size + 1, search->memory)) size--;
    if (size == 0) break;
    for (int i = 0; i < size && !root_of(state)->proved; i++) {
      Leaf *leaf = next_leaf(state);
      if (!leaf) return error_no_memory(search->error);
      if (!descend(state, leaf)) break;
    }
    if (!finish_batch(state)) return false;
  }
  return true;
}

/* Brings the tree to the game's position, unless it is there and the search is to resume. */
static bool follow(State *state, bool *continues) {
  const Search *search = state->search;
  *continues = state->settings->resume && puct_tree_is_at(state->tree, search->game);
  if (*continues) return true;
  Game *copy = game_copy(search->game);
  if (!copy) return error_no_memory(search->error);
  *continues = puct_tree_follow(state->tree, copy, state->settings->reuse);
  game_free(copy);
  return true;
}

static bool prepare_root(State *state, bool *continues) {
  const Search *search = state->search;
  if (!follow(state, continues)) return false;
  if (state->tree->nodes.length > 0) {
    state->inherited = root_of(state)->visits;
    return true;
  }
  if (!next_leaf(state)) return error_no_memory(search->error);
  state->count = 1;
  if (!finish_batch(state)) return false;
  /* The model may have been kept from seeing a pass, and no undo has put that right. */
  Game *used = state->leaves[0]->search.game;
  return used->type->assign(used, search->game) || error_no_memory(search->error);
}

/* What the search expects of a move, for Black. */
static Estimate estimate_after(const State *state, const Edge *edge) {
  return edge->child ? puct_node(state->tree, edge->child)->mean : root_of(state)->mean;
}

static double result_after(const State *state, const Edge *edge) {
  return puct_sign(root_of(state)->to_play) * estimate_after(state, edge).result;
}

/* Searches again with every move but the pass, which must not be the only one. */
static bool search_without_pass(State *state, Move pass, Move *move) {
  Node *root = root_of(state);
  for (int i = 0; i < root->count; i++) root->edges[i].excluded = root->edges[i].move == pass;
  if (!grow(state, (int64_t)root->visits + state->settings->visits / 2)) return false;
  *move = puct_tree_best(state->tree, root_of(state))->move;
  return true;
}

static const Edge *edge_of(const State *state, Move move) {
  const Edge *edge = root_of(state)->edges;
  while (edge->move != move) edge++;
  return edge;
}

/* With a model that has a value: passes in a game that is lost and settled, and refuses a risky
 * pass while another move has hope. */
static bool review_by_model(State *state, Move pass, Move *move) {
  const Search *search = state->search;
  const Node *root = root_of(state);
  bool lost = false, risky = false;
  if (*move != pass) {
    if (result_after(state, edge_of(state, *move)) > HOPELESS) return true;
    if (!puct_is_settled_loss(search, state->settings, &lost)) return false;
    if (lost) *move = pass;
    return true;
  }
  double result = puct_sign(root->to_play) * root->own.result;
  if (!puct_pass_is_risky(search, state->settings, result, &risky)) return false;
  if (!risky) return true;
  if (!search_without_pass(state, pass, move)) return false;
  if (result_after(state, edge_of(state, *move)) <= HOPELESS) *move = pass;
  return true;
}

/* With playouts: the game itself decides when to pass, from those of the first leaf. */
static bool review_by_playouts(State *state, Move pass, Move *move) {
  enum { FEWEST_PLAYOUTS = 64 };
  Leaf *leaf = next_leaf(state);
  if (!leaf) return error_no_memory(state->search->error);
  for (double unused = 0; leaf->playouts < FEWEST_PLAYOUTS && !search_must_stop(state->search);) {
    if (puct_leaf_play_out(leaf, &unused)) continue;
    *state->search->error = leaf->error;
    return false;
  }
  const Node *root = root_of(state);
  Choice moves[GAME_MAX_CHOICES];
  for (int i = 0; i < root->count; i++) {
    const Edge *edge = &root->edges[i];
    double visits = edge->child ? puct_node(state->tree, edge->child)->visits : 0;
    moves[i] = (Choice){
        .move = edge->move, .visits = visits, .wins = visits * (1 + result_after(state, edge)) / 2};
  }
  int best = (int)(edge_of(state, *move) - root->edges);
  *move = leaf->playout.own->final_move(leaf->playout.state, moves, root->count, best);
  if (moves[best].move != pass || *move == pass) return true;
  return search_without_pass(state, pass, move);
}

static void exclude_avoided(const Puct *settings, Node *root) {
  for (Edge *edge = root->edges; edge < root->edges + root->count; edge++) {
    edge->excluded = false;
    for (int i = 0; i < settings->avoided_count; i++)
      edge->excluded |= edge->move == settings->avoided[i];
  }
}

static bool choose_move(State *state, Move *move) {
  const Search *search = state->search;
  const GameType *type = search->game->type;
  GameInfo info = type->info(search->game);
  if (state->settings->avoided)
    exclude_avoided(state->settings, root_of(state));
  else if (info.leaves_dead && !puct_exclude_territory(search, state->settings, root_of(state)))
    return false;
  if (!puct_tree_best(state->tree, root_of(state)))
    return error_set(search->error, ERROR_MISUSE, "every legal move is to be avoided");
  if (!grow(state, state->settings->visits)) return false;
  *move = puct_tree_best(state->tree, root_of(state))->move;
  if (!info.can_pass || root_of(state)->count == 1 || state->settings->partial) return true;
  if (type->playouts && !puct_model_has(state->settings, MODEL_VALUE))
    return review_by_playouts(state, info.pass, move);
  return !type->count_by_forecast || review_by_model(state, info.pass, move);
}

static void report(const State *state, PuctResult *result) {
  const PuctTree *tree = state->tree;
  const Game *game = state->search->game;
  const Node *root = root_of(state);
  SearchResult *found = &result->found;
  const Edge *edge = edge_of(state, found->move);
  found->value = (1 + result_after(state, edge)) / 2;
  found->nodes = state->evaluated;
  found->solved = root->proved && !tree->has_repetition && !game->type->info(game).leaves_dead &&
                  edge == puct_tree_best(tree, root);
  result->lead = puct_sign(root->to_play) * estimate_after(state, edge).lead;
  result->visits = (int)fmin(root->visits, INT32_MAX);
  for (const Edge *other = root->edges; other < root->edges + root->count; other++) {
    if (other->excluded && other != edge) continue;
    found->moves[found->count] = other->move;
    found->values[found->count++] = puct_tree_merit(tree, root, other);
  }
  found->line_length = puct_tree_line(tree, edge, found->line, SEARCH_MAX_DEPTH);
}

bool search_puct(const Search *search, const Puct *settings, PuctTree *tree, PuctResult *result) {
  State state = {.search = search,
                 .settings = settings,
                 .tree = tree,
                 .began = os_wall_seconds(),
                 .executor = {.threads = settings->threads, .cancelled = search->cancelled},
                 .evaluators = {*settings->evaluator}};
  *result = (PuctResult){0};
  bool done = prepare_root(&state, &result->continues) &&
              choose_move(&state, &result->found.move) && search_finish(search);
  if (done)
    report(&state, result);
  else
    puct_tree_release(tree); /* it may hold virtual losses */
  executor_release(&state.executor);
  for (int i = 0; i < PUCT_MAX_BATCH; i++) puct_leaf_free(state.leaves[i]);
  return done;
}
