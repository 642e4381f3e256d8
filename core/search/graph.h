/* Every position that a memoryless game can reach, and the moves between them. Positions are told
 * apart by their 64-bit hashes, and numbered from 0, the start, in order of distance from it. */
#pragma once

#include "base/buffer.h"
#include "search/search.h"

typedef struct {
  uint64_t hash;
  uint32_t first_edge; /* its edges end where the next state's begin; a finished game has none */
  uint8_t to_play, winner;
} State;

/* What analysing a graph may add for each of its states and edges, within the same memory. */
enum { GRAPH_SPARE_PER_STATE = 16, GRAPH_SPARE_PER_EDGE = 4 };

typedef struct {
  uint32_t count;
  Buffer states;   /* State, and one more to end the last one's edges */
  Buffer edges;    /* uint32_t: where each legal move leads, in the game's order */
  uint32_t *index; /* open addressing: a state's number plus one, or 0 */
  size_t index_size;
} Graph;

/* Deeper games are refused, well before any limit on moves could pass for their end. */
enum { GRAPH_MOST_MOVES = 100000 };

#define GRAPH_NONE UINT32_MAX

/* Fills a zeroed Graph, or fails if it would pass the search's memory. Release it either way. */
bool graph_build(Graph *graph, const Search *search);
void graph_release(Graph *graph);

/* A state's number, or GRAPH_NONE. */
uint32_t graph_find(const Graph *graph, uint64_t hash);

static inline const State *graph_state(const Graph *graph, uint32_t state) {
  return (const State *)graph->states.bytes + state;
}

static inline const uint32_t *graph_edges(const Graph *graph, uint32_t state) {
  return (const uint32_t *)graph->edges.bytes + graph_state(graph, state)->first_edge;
}

static inline int graph_degree(const Graph *graph, uint32_t state) {
  return (int)(graph_state(graph, state + 1)->first_edge - graph_state(graph, state)->first_edge);
}
