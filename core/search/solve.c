#include "search/solve.h"

#include <stdlib.h>

#include "search/graph.h"
#include "search/proof.h"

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
  return search_prove(&proving, analysis->graph, analysis->resolutions, &solution->winner);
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
