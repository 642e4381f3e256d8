#include "search/montecarlo.h"

#include <math.h>
#include <stdlib.h>

#include "os/clock.h"
#include "search/choices.h"
#include "search/go_ending.h"
#include "search/guide.h"

/* Who made a move first, from some point of a playout on. */
typedef struct {
  uint32_t playout; /* the mark is stale unless this is the present one */
  Colour colour;
} Mark;

typedef struct {
  const Search *search;
  const MonteCarlo *settings;
  Simulator simulator;
  Buffer tree;  /* Choice. The first stands for the root, and each one's children are together. */
  Buffer later; /* Move, for the update hook */
  Mark *marks;  /* by move; NULL unless AMAF is wanted */
  uint32_t playouts;
  int depth;
  uint32_t path[SEARCH_MAX_DEPTH + 1];
} Sampler;

/* In Go the tree may pass once this few other moves are left, so that it need not break a seki. */
enum { FEW_MOVES = 8 };

static Choice *node(const Sampler *sampler, uint32_t index) {
  return (Choice *)sampler->tree.bytes + index;
}

static void add_hunches(const Sampler *sampler, Choice *choices, int count) {
  const GoPosition *go = sampler->simulator.go;
  Colour colour = go->status.to_play;
  for (int i = 0; i < count; i++) {
    GoHunch hunch = go_hunch(&go->board, choices[i].move, colour,
                             go->status.last[opponent_of(colour)], sampler->simulator.shapes);
    choices[i].prior_weight = (float)(hunch.won + hunch.lost);
    choices[i].prior = (float)hunch.won / choices[i].prior_weight;
  }
}

/* Gives the game's present position its children, if there is room. The root always has room. */
static bool expand(Sampler *sampler, uint32_t parent) {
  const Search *search = sampler->search;
  if (parent > 0 && sampler->tree.length + GAME_MAX_CHOICES * sizeof(Choice) > search->memory)
    return true;
  Move moves[GAME_MAX_CHOICES];
  int count = game_candidates(search->game, moves);
  bool go_tree = sampler->simulator.go && sampler->settings->kind == MC_TREE;
  if (go_tree && count <= FEW_MOVES && moves[0] != GO_PASS) moves[count++] = GO_PASS;
  search_shuffle(search, moves, count);

  Choice *choices = buffer_reserve(&sampler->tree, (size_t)count * sizeof *choices);
  if (!choices) return error_set(search->error, ERROR_NO_MEMORY);
  for (int i = 0; i < count; i++) choices[i] = (Choice){.move = moves[i], .prior = 0.5F};
  node(sampler, parent)->first_child = (uint32_t)(sampler->tree.length / sizeof *choices);
  node(sampler, parent)->child_count = (uint16_t)count;
  sampler->tree.length += (size_t)count * sizeof *choices;
  if (search->hooks.prior) return choices_ask_priors(search, sampler->settings, choices, count);
  if (go_tree && search->guide)
    guide_priors(search->guide, sampler->simulator.go, sampler->settings, choices, count);
  else if (go_tree && sampler->settings->hunches)
    add_hunches(sampler, choices, count);
  return true;
}

/* Selects and plays moves down to a leaf, which it expands first if that is due. */
static bool descend(Sampler *sampler) {
  const Game *game = sampler->search->game;
  int deepest = sampler->settings->kind == MC_TREE ? SEARCH_MAX_DEPTH : 1;
  for (sampler->depth = 0; sampler->depth < deepest && !game->type->over(game);) {
    uint32_t at = sampler->path[sampler->depth];
    if (!node(sampler, at)->child_count && node(sampler, at)->visits >= sampler->settings->expand &&
        !expand(sampler, at))
      return false;
    const Choice *parent = node(sampler, at), *choices = node(sampler, parent->first_child);
    if (parent->child_count == 0) break;
    int index = 0;
    if (!choices_select(sampler->search, sampler->settings, choices, parent->child_count, &index) ||
        !simulator_play(&sampler->simulator, choices[index].move))
      return false;
    sampler->path[++sampler->depth] = parent->first_child + (uint32_t)index;
  }
  return true;
}

static bool update_by_hook(Sampler *sampler, int ply, double result) {
  const Search *search = sampler->search;
  const Turn *turns = sampler->simulator.turns.bytes;
  int length = simulator_length(&sampler->simulator), count = 0;
  Move *later = buffer_recycle(&sampler->later, (size_t)length * sizeof *later);
  if (!later) return error_set(search->error, ERROR_NO_MEMORY);
  for (int i = ply; i < length; i++)
    if (turns[i].colour == turns[ply].colour) later[count++] = turns[i].move;
  const Choice *parent = node(sampler, sampler->path[ply]);
  return search->hooks.update(
      search->hooks.host, node(sampler, parent->first_child), parent->child_count,
      (int)(sampler->path[ply + 1] - parent->first_child), result, later, count);
}

static void update_amaf(Sampler *sampler, int ply, Colour mover, double result) {
  const Choice *parent = node(sampler, sampler->path[ply]);
  Choice *choices = node(sampler, parent->first_child);
  for (int i = 0; i < parent->child_count; i++) {
    Mark mark = sampler->marks[choices[i].move];
    double made = (mark.playout == sampler->playouts) & (mark.colour == mover);
    choices[i].amaf_visits += made;
    choices[i].amaf_wins += made * result;
  }
}

/* Goes back from the playout's end, so that each move's mark is that of its earliest use. */
static bool update(Sampler *sampler, double for_black) {
  const Turn *turns = sampler->simulator.turns.bytes;
  sampler->playouts++;
  for (int ply = simulator_length(&sampler->simulator) - 1; ply >= 0; ply--) {
    Turn turn = turns[ply];
    /* Every playout of Go ends in passes, which says nothing for passing now. */
    if (sampler->marks && !(sampler->simulator.go && turn.move == GO_PASS))
      sampler->marks[turn.move] = (Mark){sampler->playouts, turn.colour};
    if (ply >= sampler->depth) continue;
    double result = turn.colour == BLACK ? for_black : 1 - for_black;
    if (sampler->search->hooks.update) {
      if (!update_by_hook(sampler, ply, result)) return false;
      continue;
    }
    node(sampler, sampler->path[ply + 1])->visits++;
    node(sampler, sampler->path[ply + 1])->wins += result;
    if (sampler->marks) update_amaf(sampler, ply, turn.colour, result);
  }
  return true;
}

static bool is_settled(const Sampler *sampler, int64_t wanted) {
  enum { EVERY = 64 };
  return sampler->search->guide && sampler->playouts > 0 && sampler->playouts % EVERY == 0 &&
         guide_is_content(node(sampler, 1), node(sampler, 0)->child_count, sampler->playouts,
                          (double)wanted);
}

static bool sample(Sampler *sampler, Finding *finding) {
  Game *game = sampler->search->game;
  int start = game->type->move_count(game), count = node(sampler, 0)->child_count;
  int64_t wanted = sampler->settings->playouts;
  if (sampler->settings->kind <= MC_AMAF) wanted = (wanted + count - 1) / count * count;
  if (count == 1 && !sampler->simulator.go) wanted = 1;
  while (sampler->playouts < wanted && !search_must_stop(sampler->search) &&
         !is_settled(sampler, wanted)) {
    double result = NAN;
    sampler->simulator.turns.length = 0;
    if (!descend(sampler) || !simulator_finish(&sampler->simulator, &result)) return false;
    while (game->type->move_count(game) > start) game->type->undo(game);
    if (isnan(result)) break;
    if (!update(sampler, result)) return false;
    int length = simulator_length(&sampler->simulator);
    finding->nodes += (uint64_t)length;
    if (length > finding->longest) finding->longest = length;
  }
  finding->playouts = sampler->playouts;
  return true;
}

/* After the first move, the line follows the most visited. */
static void read_line(const Sampler *sampler, const Choice *choice, Finding *finding) {
  for (finding->line_length = 0; choice && finding->line_length < SEARCH_MAX_DEPTH;) {
    finding->line[finding->line_length++] = choice->move;
    const Choice *child = node(sampler, choice->first_child), *end = child + choice->child_count;
    for (choice = NULL; child < end; child++)
      if (child->visits > (choice ? choice->visits : 0)) choice = child;
  }
}

static bool conclude(const Sampler *sampler, Finding *finding) {
  const Search *search = sampler->search;
  const Choice *choices = node(sampler, 1);
  int count = node(sampler, 0)->child_count, best = 0;
  if (!choices_best(search, sampler->settings, choices, count, &best, finding->values))
    return false;
  finding->count = count;
  for (int i = 0; i < count; i++) finding->moves[i] = choices[i].move;
  finding->value = choices[best].visits > 0 ? choices[best].wins / choices[best].visits : 0.5;
  finding->move = choices[best].move;
  if (sampler->simulator.go && !search->hooks.best)
    finding->move = go_ending_move(&sampler->simulator, choices, count, best);
  Choice instead = {.move = finding->move};
  read_line(sampler, finding->move == choices[best].move ? &choices[best] : &instead, finding);
  return true;
}

static bool prepare(Sampler *sampler) {
  const Search *search = sampler->search;
  const MonteCarlo *settings = sampler->settings;
  if (!simulator_start(&sampler->simulator, search, settings->informed, settings->hunches))
    return false;
  if (settings->kind == MC_AMAF || settings->kind == MC_TREE || search->hooks.value ||
      search->hooks.select || search->hooks.best) {
    sampler->marks =
        calloc((size_t)search->game->type->facts(search->game).move_range, sizeof(Mark));
    if (!sampler->marks) return error_set(search->error, ERROR_NO_MEMORY);
  }
  if (!buffer_append(&sampler->tree, &(Choice){0}, sizeof(Choice)))
    return error_set(search->error, ERROR_NO_MEMORY);
  return expand(sampler, 0);
}

bool search_montecarlo(const Search *search, const MonteCarlo *settings, Finding *finding) {
  Sampler sampler = {.search = search, .settings = settings};
  bool done = prepare(&sampler) && sample(&sampler, finding) && conclude(&sampler, finding);
  simulator_release(&sampler.simulator);
  buffer_release(&sampler.tree);
  buffer_release(&sampler.later);
  free(sampler.marks);
  return done && search_finish(search);
}

bool search_mixed(const Search *search, const MonteCarlo *sampling, const AlphaBeta *reading,
                  Finding *finding) {
  Search first = *search;
  if (search->deadline > 0) first.deadline = (search->deadline + os_wall_seconds()) / 2;
  if (!search_montecarlo(&first, sampling, finding)) return false;
  if (finding->longest > reading->depth) return true;
  Finding read = {
      .playouts = finding->playouts, .longest = finding->longest, .nodes = finding->nodes};
  if (!search_alphabeta(search, reading, &read)) return false;
  if (read.solved && read.value >= 0) *finding = read;
  return true;
}
