#include "search/solve.h"

#include <stdlib.h>

#include "search/graph.h"

/* Who wins from a state of a graph, and in how many moves. */
typedef struct {
  unsigned winner : 2, moves : 30;
} Resolution;

/* Orders resolutions as `side` likes them: a quick win first, and a quick loss last. */
static int32_t resolution_worth(Resolution resolution, Colour side) {
  if (resolution.winner == NOBODY) return 0;
  return (resolution.winner == side ? 1 : -1) * (INT32_MAX - (int32_t)resolution.moves);
}

typedef struct {
  const Graph *graph;
  uint32_t *first_parent, *parents; /* the edges, backwards */
  uint32_t *queue;
  uint16_t *escapes; /* a state's moves that are not yet known to lead into the set */
  Resolution *resolutions;
} Analysis;

_Static_assert(2 * sizeof(uint32_t) + sizeof(uint16_t) + sizeof(Resolution) <=
                   GRAPH_SPARE_PER_STATE,
               "the graph must leave room for its analysis");

static void reverse_edges(const Analysis *analysis) {
  const Graph *graph = analysis->graph;
  const uint32_t *edges = graph->edges.bytes;
  uint32_t *first = analysis->first_parent;
  for (size_t i = 0; i < graph->edges.length / sizeof *edges; i++) first[edges[i]]++;
  for (uint32_t state = 0; state < graph->count; state++) first[state + 1] += first[state];
  for (uint32_t state = 0; state < graph->count; state++)
    for (int i = 0; i < graph_degree(graph, state); i++)
      analysis->parents[--first[graph_edges(graph, state)[i]]] = state;
}

/* Finds the states from which `side` can force the game to end: in its own win, or with `any_end`
 * in any way. It works back from the ends, nearest first. A state joins once one of `side`'s moves
 * leads into the set, or all of its opponent's do. Wins get resolutions. Returns whether the start
 * joined. */
static bool attract(const Analysis *analysis, Colour side, bool any_end) {
  const Graph *graph = analysis->graph;
  uint32_t count = 0;
  for (uint32_t state = 0; state < graph->count; state++) {
    int degree = graph_degree(graph, state);
    analysis->escapes[state] = (uint16_t)(graph_state(graph, state)->to_play == side ? 1 : degree);
    if (degree > 0 || (!any_end && graph_state(graph, state)->winner != side)) continue;
    analysis->queue[count++] = state;
    if (!any_end) analysis->resolutions[state] = (Resolution){.winner = side};
  }
  for (uint32_t next = 0; next < count; next++) {
    uint32_t state = analysis->queue[next];
    for (uint32_t i = analysis->first_parent[state]; i < analysis->first_parent[state + 1]; i++) {
      uint32_t parent = analysis->parents[i];
      if (analysis->escapes[parent] == 0 || --analysis->escapes[parent] > 0) continue;
      analysis->queue[count++] = parent;
      if (!any_end)
        analysis->resolutions[parent] = (Resolution){side, analysis->resolutions[state].moves + 1U};
    }
  }
  for (uint32_t i = 0; i < count; i++)
    if (analysis->queue[i] == 0) return true;
  return false;
}

static bool follow_best(const Analysis *analysis, const Search *search) {
  const Graph *graph = analysis->graph;
  uint16_t *seen = analysis->escapes;
  for (uint32_t state = 0; state < graph->count; state++) seen[state] = false;
  for (uint32_t state = 0; graph_degree(graph, state) > 0 && !seen[state];) {
    const uint32_t *children = graph_edges(graph, state);
    Colour mover = graph_state(graph, state)->to_play;
    Move moves[GAME_MAX_CHOICES];
    if (search->game->type->moves(search->game, moves) != graph_degree(graph, state))
      return error_set(search->error, ERROR_GAME,
                       "the game failed: equal states have different moves");
    int best = 0;
    for (int i = 1; i < graph_degree(graph, state); i++)
      if (resolution_worth(analysis->resolutions[children[i]], mover) >
          resolution_worth(analysis->resolutions[children[best]], mover))
        best = i;
    if (!search_play(search, moves[best])) return false;
    seen[state] = true;
    state = children[best];
  }
  return true;
}

/* A proof is for a game in which the way to a position matters, as it does under superko. No result
 * can be reused, so every line is searched to its end; what makes that bearable is trying first the
 * moves that are best when history is ignored. */

enum { MOST_NODES = 50000000, MOST_DEPTH = 400 };

typedef struct {
  const Search *search;
  const Analysis *analysis;
  int nodes;
  bool failed;
} Proof;

static bool advance(Proof *proof, Move move, int depth) {
  const Search *search = proof->search;
  if (++proof->nodes > MOST_NODES || depth > MOST_DEPTH)
    proof->failed = !error_set(search->error, ERROR_FAILURE,
                               "the game has too many lines of play to solve under "
                               "superko; with ko=simple it has few enough states");
  proof->failed = proof->failed || !search_finish(search) || !search_play(search, move);
  return !proof->failed;
}

/* The legal moves, best first by the graph. Among equals the later goes first, which in Go puts a
 * pass, and so a short proof, ahead of the rest. */
static int order_moves(Proof *proof, Move moves[GAME_MAX_CHOICES], int depth) {
  Game *game = proof->search->game;
  Colour mover = game->type->to_play(game);
  int32_t worths[GAME_MAX_CHOICES];
  int count = game->type->moves(game, moves);
  for (int i = 0; i < count; i++) {
    Move move = moves[i];
    if (!advance(proof, move, depth)) return 0;
    uint32_t state = graph_find(proof->analysis->graph, game->type->hash(game));
    int32_t worth =
        state == GRAPH_NONE ? 0 : resolution_worth(proof->analysis->resolutions[state], mover);
    game->type->undo(game);
    int at = i;
    for (; at > 0 && worths[at - 1] <= worth; at--) {
      worths[at] = worths[at - 1];
      moves[at] = moves[at - 1];
    }
    worths[at] = worth;
    moves[at] = move;
  }
  return count;
}

/* Alpha-beta over Black's results: 1 won, 0 drawn, -1 lost. */
static int prove(Proof *proof, int alpha, int beta, int depth, Move *best) {
  Game *game = proof->search->game;
  Colour winner = game_winner(game);
  if (game->type->over(game)) return (winner == BLACK) - (winner == WHITE);
  Move moves[GAME_MAX_CHOICES], reply = 0;
  bool black = game->type->to_play(game) == BLACK;
  int count = order_moves(proof, moves, depth);
  for (int i = 0; i < count && alpha < beta && advance(proof, moves[i], depth); i++) {
    int value = prove(proof, alpha, beta, depth + 1, &reply);
    game->type->undo(game);
    bool better = black ? value > alpha : value < beta;
    if (better || i == 0) *best = moves[i];
    if (better && black) alpha = value;
    if (better && !black) beta = value;
  }
  return black ? alpha : beta;
}

/* Sets the winner, and plays a line that keeps that result. */
static bool follow_proof(const Analysis *analysis, const Search *search, Colour *winner) {
  Game *game = search->game;
  Proof proof = {.search = search, .analysis = analysis};
  Move best = 0;
  int value = prove(&proof, -1, 1, 0, &best);
  *winner = value == 0 ? NOBODY : value > 0 ? BLACK : WHITE;
  for (int length = 0; !game->type->over(game) && advance(&proof, best, 0); length++) {
    proof.nodes = 0;
    prove(&proof, -1, 1, length, &best);
  }
  return !proof.failed;
}

static bool analyse(const Analysis *analysis, const Search *search, Game *strict,
                    Solution *solution) {
  reverse_edges(analysis);
  for (uint32_t state = 0; state < analysis->graph->count; state++)
    analysis->resolutions[state] = (Resolution){.winner = NOBODY};
  for (Colour side = BLACK; side <= WHITE; side++) {
    attract(analysis, side, false);
    solution->endless[opponent_of(side)] = !strict && !attract(analysis, side, true);
  }
  solution->winner = analysis->resolutions[0].winner;
  if (!strict) return follow_best(analysis, search);
  Search proving = *search;
  proving.game = strict;
  return follow_proof(analysis, &proving, &solution->winner);
}

bool search_solve(const Search *search, Game *strict, Solution *solution) {
  Graph graph = {0};
  Analysis analysis = {.graph = &graph};
  *solution = (Solution){.winner = NOBODY};
  bool solved = graph_build(&graph, search);
  if (solved) {
    size_t count = solution->states = graph.count;
    analysis.first_parent = calloc(count + 1, sizeof *analysis.first_parent);
    analysis.parents = calloc(graph.edges.length / sizeof(uint32_t) + 1, sizeof *analysis.parents);
    analysis.queue = calloc(count + 1, sizeof *analysis.queue);
    analysis.escapes = calloc(count + 1, sizeof *analysis.escapes);
    analysis.resolutions = calloc(count + 1, sizeof *analysis.resolutions);
    solved = analysis.first_parent && analysis.parents && analysis.queue && analysis.escapes &&
                     analysis.resolutions
                 ? analyse(&analysis, search, strict, solution)
                 : error_no_memory(search->error);
  }
  free(analysis.first_parent);
  free(analysis.parents);
  free(analysis.queue);
  free(analysis.escapes);
  free(analysis.resolutions);
  graph_release(&graph);
  return solved;
}
