#include "search/montecarlo.h"

#include <math.h>
#include <stdlib.h>

#include "os/clock.h"

const Option montecarlo_options[] = {
    {OPTION(MonteCarlo, playouts, OPTION_INTEGER), OPTION_NO_DEFAULT, 1, 2e9,
     "in all; 2000 (14000 with a network as prior), or as many as a time allows"},
    {0},
};

const Option amaf_options[] = {
    {OPTION(MonteCarlo, alpha, OPTION_NUMBER), 0.5, 0, 1, "weight of the all-moves-as-first rate"},
    {0},
};

const Option ucb_options[] = {
    {OPTION(MonteCarlo, c, OPTION_NUMBER), 1.96, 0, 1000, "the critical value"},
    {0},
};

const Option uct_options[] = {
    {OPTION(MonteCarlo, c, OPTION_NUMBER), OPTION_NO_DEFAULT, 0, 1000,
     "weight of exploration; 0 in Go, otherwise 0.6"},
    {OPTION(MonteCarlo, rave, OPTION_NUMBER), OPTION_NO_DEFAULT, 0, 1e9,
     "visits until AMAF counts for half; 3000 in Go, otherwise 10"},
    {OPTION(MonteCarlo, expand, OPTION_INTEGER), 2, 1, 1e6, "visits before a leaf gets children"},
    {OPTION(MonteCarlo, temperature, OPTION_NUMBER), 6, 0.001, 1000,
     "of the softmax that turns a network's logits into priors"},
    {OPTION(MonteCarlo, bias, OPTION_NUMBER), 0.2, 0, 1000,
     "weight of the PUCT term for those priors"},
    {OPTION(MonteCarlo, prior_weight, OPTION_NUMBER), 20, 0, 1e6, "playouts that a prior is worth"},
    {0},
};

/* For all-moves-as-first: the side that made a move first, in the rest of the present playout. */
typedef struct {
  uint32_t playout; /* the mark is stale unless this is the present one */
  Colour colour;
} AmafMark;

typedef struct {
  const Search *search;
  const MonteCarlo *settings;
  Playout playout;
  Buffer nodes; /* Choice. The first stands for the root, and each one's children are together. */
  Buffer scratch;
  AmafMark *marks; /* by move; NULL unless AMAF is wanted */
  int pass;        /* the game's, or -1 */
  uint32_t playouts;
  int depth; /* of the present playout's leaf, to which `path` leads */
  uint32_t path[SEARCH_MAX_DEPTH + 1];
} Tree;

static Choice *node(const Tree *tree, uint32_t index) {
  return (Choice *)tree->nodes.bytes + index;
}

/* Gives the game's present position its children, if there is room. The root always has room. */
static bool expand(Tree *tree, uint32_t parent) {
  const Search *search = tree->search;
  if (parent > 0 && tree->nodes.length + GAME_MAX_CHOICES * sizeof(Choice) > search->memory)
    return true;
  Move moves[GAME_MAX_CHOICES];
  int count = game_candidates(search->game, moves);
  if (tree->playout.own && tree->settings->kind == MC_UCT)
    count = tree->playout.own->widen(tree->playout.state, moves, count);
  search_shuffle(search, moves, count);

  Choice *choices = buffer_reserve(&tree->nodes, (size_t)count * sizeof *choices);
  if (!choices) return error_no_memory(search->error);
  for (int i = 0; i < count; i++) choices[i] = (Choice){.move = moves[i], .prior = 0.5F};
  node(tree, parent)->first_child = (uint32_t)(tree->nodes.length / sizeof *choices);
  node(tree, parent)->child_count = (uint16_t)count;
  tree->nodes.length += (size_t)count * sizeof *choices;
  return choices_set_priors(&tree->playout, tree->settings, choices, count, &tree->scratch);
}

/* Selects and plays moves down to a leaf, which it expands first if that is due. */
static bool descend(Tree *tree) {
  const Game *game = tree->search->game;
  int deepest = tree->settings->kind == MC_UCT ? SEARCH_MAX_DEPTH : 1;
  for (tree->depth = 0; tree->depth < deepest && !game->type->over(game);) {
    uint32_t at = tree->path[tree->depth];
    if (!node(tree, at)->child_count && node(tree, at)->visits >= tree->settings->expand &&
        !expand(tree, at))
      return false;
    const Choice *parent = node(tree, at), *choices = node(tree, parent->first_child);
    if (parent->child_count == 0) break;
    int index = 0;
    if (!choices_select(tree->search, tree->settings, choices, parent->child_count, &index) ||
        !playout_play(&tree->playout, choices[index].move))
      return false;
    tree->path[++tree->depth] = parent->first_child + (uint32_t)index;
  }
  return true;
}

static bool update_by_hook(Tree *tree, int ply, double result) {
  const Search *search = tree->search;
  const Turn *turns = tree->playout.turns.bytes;
  int length = playout_length(&tree->playout), count = 0;
  Move *later = buffer_recycle(&tree->scratch, (size_t)length * sizeof *later);
  if (!later) return error_no_memory(search->error);
  for (int i = ply; i < length; i++)
    if (turns[i].colour == turns[ply].colour) later[count++] = turns[i].move;
  const Choice *parent = node(tree, tree->path[ply]);
  int chosen = (int)(tree->path[ply + 1] - parent->first_child);
  return search_ask(search,
                    &(HookCall){HOOK_UPDATE, node(tree, parent->first_child), parent->child_count,
                                &chosen, .number = result, .later = later, .later_count = count});
}

static void update_amaf(Tree *tree, int ply, Colour mover, double result) {
  const Choice *parent = node(tree, tree->path[ply]);
  Choice *choices = node(tree, parent->first_child);
  for (int i = 0; i < parent->child_count; i++) {
    AmafMark mark = tree->marks[choices[i].move];
    double made = (mark.playout == tree->playouts) & (mark.colour == mover);
    choices[i].amaf_visits += made;
    choices[i].amaf_wins += made * result;
  }
}

/* Backs a result up. It goes from the playout's end, so that each move's mark is from its first
 * use. */
static bool update(Tree *tree, double for_black) {
  const Turn *turns = tree->playout.turns.bytes;
  tree->playouts++;
  for (int ply = playout_length(&tree->playout) - 1; ply >= 0; ply--) {
    Turn turn = turns[ply];
    /* A pass gets no credit, because every playout ends in passes, which say nothing for passing
     * now. */
    if (tree->marks && turn.move != tree->pass)
      tree->marks[turn.move] = (AmafMark){tree->playouts, turn.colour};
    if (ply >= tree->depth) continue;
    double result = turn.colour == BLACK ? for_black : 1 - for_black;
    if (tree->search->hooks.has[HOOK_UPDATE]) {
      if (!update_by_hook(tree, ply, result)) return false;
      continue;
    }
    node(tree, tree->path[ply + 1])->visits++;
    node(tree, tree->path[ply + 1])->wins += result;
    if (tree->marks) update_amaf(tree, ply, turn.colour, result);
  }
  return true;
}

/* A search with a policy stops early if the game is decided, or if the second choice would need
 * most of the remaining playouts to catch up with the first. */
static bool can_stop_early(const Tree *tree, double wanted) {
  enum { EVERY = 64 };
  if (!tree->search->policy_model || tree->playouts == 0 || tree->playouts % EVERY != 0)
    return false;
  const Choice *choices = node(tree, 1), *best = choices;
  double second = 0, done = tree->playouts;
  for (const Choice *choice = choices + 1; choice < choices + node(tree, 0)->child_count;
       choice++) {
    second = fmax(second, fmin(choice->visits, best->visits));
    if (choice->visits > best->visits) best = choice;
  }
  bool decided = best->wins > 0.95 * best->visits || best->wins < 0.02 * best->visits;
  return (decided && 8 * done >= wanted) || best->visits - second > (wanted - done) / 2;
}

static bool sample(Tree *tree, SearchResult *found) {
  Game *game = tree->search->game;
  int start = game->type->move_count(game), count = node(tree, 0)->child_count;
  int64_t wanted = tree->settings->playouts;
  if (tree->settings->kind <= MC_AMAF) wanted = (wanted + count - 1) / count * count;
  /* A forced move needs no search, unless the game may make its final move from the playouts. */
  if (count == 1 && !tree->playout.own) wanted = 1;
  while (tree->playouts < wanted && !search_must_stop(tree->search) &&
         !can_stop_early(tree, (double)wanted)) {
    double result = NAN;
    tree->playout.turns.length = 0;
    if (!descend(tree) || !playout_finish(&tree->playout, &result)) return false;
    game_undo_to(game, start);
    if (isnan(result)) break;
    if (!update(tree, result)) return false;
    int length = playout_length(&tree->playout);
    found->nodes += (uint64_t)length;
    if (length > found->longest) found->longest = length;
  }
  found->playouts = tree->playouts;
  return true;
}

/* The principal variation: after its first move, it follows the most visited choices. */
static void read_line(const Tree *tree, const Choice *choice, SearchResult *found) {
  for (found->line_length = 0; choice && found->line_length < SEARCH_MAX_DEPTH;) {
    found->line[found->line_length++] = choice->move;
    const Choice *child = node(tree, choice->first_child), *end = child + choice->child_count;
    for (choice = NULL; child < end; child++)
      if (child->visits > (choice ? choice->visits : 0)) choice = child;
  }
}

static bool conclude(const Tree *tree, SearchResult *found) {
  const Search *search = tree->search;
  const Choice *choices = node(tree, 1);
  int count = node(tree, 0)->child_count, best = 0;
  if (!choices_best(search, tree->settings, choices, count, &best, found->values)) return false;
  found->count = count;
  for (int i = 0; i < count; i++) found->moves[i] = choices[i].move;
  found->value = choices[best].visits > 0 ? choices[best].wins / choices[best].visits : 0.5;
  found->move = choices[best].move;
  if (tree->playout.own && !search->hooks.has[HOOK_BEST])
    found->move = tree->playout.own->final_move(tree->playout.state, choices, count, best);
  Choice instead = {.move = found->move};
  read_line(tree, found->move == choices[best].move ? &choices[best] : &instead, found);
  return true;
}

static bool prepare(Tree *tree) {
  const Search *search = tree->search;
  const MonteCarlo *settings = tree->settings;
  if (!playout_open(&tree->playout, search, settings->informed, settings->game_priors))
    return false;
  GameInfo info = search->game->type->info(search->game);
  tree->pass = info.can_pass ? info.pass : -1;
  if (settings->kind == MC_AMAF || settings->kind == MC_UCT || search->hooks.has[HOOK_VALUE] ||
      search->hooks.has[HOOK_SELECT] || search->hooks.has[HOOK_BEST]) {
    tree->marks = calloc((size_t)info.move_range, sizeof(AmafMark));
    if (!tree->marks) return error_no_memory(search->error);
  }
  if (!buffer_append(&tree->nodes, &(Choice){0}, sizeof(Choice)))
    return error_no_memory(search->error);
  return expand(tree, 0);
}

bool search_montecarlo(const Search *search, const MonteCarlo *settings, SearchResult *found) {
  Tree tree = {.search = search, .settings = settings};
  bool done = prepare(&tree) && sample(&tree, found) && conclude(&tree, found);
  playout_release(&tree.playout);
  buffer_release(&tree.nodes);
  buffer_release(&tree.scratch);
  free(tree.marks);
  return done && search_finish(search);
}

bool search_mixed(const Search *search, const MonteCarlo *montecarlo, const AlphaBeta *alphabeta,
                  SearchResult *found) {
  Search first = *search;
  if (search->deadline > 0) first.deadline = (search->deadline + os_wall_seconds()) / 2;
  if (!search_montecarlo(&first, montecarlo, found)) return false;
  if (found->longest > alphabeta->depth) return true;
  SearchResult read = {
      .playouts = found->playouts, .longest = found->longest, .nodes = found->nodes};
  if (!search_alphabeta(search, alphabeta, &read)) return false;
  if (read.solved && read.value >= 0) *found = read;
  return true;
}
