#include "search/graph.h"

#include <stdlib.h>

/* How a state was first reached. Positions are not stored: the game is walked to each in turn. */
typedef struct {
  uint32_t parent;
  Move move;
  bool over;
} Origin;

_Static_assert(sizeof(Origin) <= GRAPH_SPARE_PER_STATE, "origins are freed before any analysis");

typedef struct {
  Graph *graph;
  const Search *search;
  Buffer origins; /* Origin, by state */
  Buffer route;   /* uint32_t */
  uint32_t at;    /* the state that the game is in */
} Builder;

static uint32_t *slot_of(const Graph *graph, uint64_t hash) {
  for (size_t i = hash;; i++) {
    uint32_t *slot = &graph->index[i & (graph->index_size - 1)];
    if (*slot == 0 || graph_state(graph, *slot - 1)->hash == hash) return slot;
  }
}

uint32_t graph_find(const Graph *graph, uint64_t hash) { return *slot_of(graph, hash) - 1; }

static bool grow_index(Graph *graph, size_t size) {
  free(graph->index);
  graph->index = calloc(size, sizeof *graph->index);
  graph->index_size = size;
  for (uint32_t state = 0; state < graph->count && graph->index; state++)
    *slot_of(graph, graph_state(graph, state)->hash) = state + 1;
  return graph->index != NULL;
}

/* Makes sure of room for all that one more state could lead to. */
static bool make_room(const Builder *builder) {
  Graph *graph = builder->graph;
  const Search *search = builder->search;
  size_t states = (size_t)graph->count + GAME_MAX_CHOICES + 1, size = graph->index_size;
  size_t edges = graph->edges.length / sizeof(uint32_t) + GAME_MAX_CHOICES;
  while (size < 2 * states) size = size > 0 ? 2 * size : 1;
  size_t bytes = states * (sizeof(State) + GRAPH_SPARE_PER_STATE) + size * sizeof *graph->index +
                 edges * (sizeof(uint32_t) + GRAPH_SPARE_PER_EDGE);
  if (bytes > search->memory || edges >= INT32_MAX)
    return error_set(
        search->error, ERROR_FAILURE,
        "the game is too large to solve in %zu MB of memory: it has more than %u states",
        search->memory >> 20, graph->count);
  return size == graph->index_size || grow_index(graph, size) || error_no_memory(search->error);
}

/* A position that has been reached, and is yet to be looked up. */
typedef struct {
  State state;
  Origin origin;
} Arrival;

/* Looking up waits on memory, so that is set going here, while the next move is made. */
static Arrival arrive(const Builder *builder, Move move) {
  const Game *game = builder->search->game;
  uint64_t hash = game->type->hash(game);
  __builtin_prefetch(&builder->graph->index[hash & (builder->graph->index_size - 1)]);
  return (Arrival){{hash, 0, (uint8_t)game->type->to_play(game), (uint8_t)game_winner(game)},
                   {builder->at, move, game->type->over(game)}};
}

/* Its state's number, which is added if it is new; GRAPH_NONE if memory is short. */
static uint32_t visit(Builder *builder, const Arrival *arrival) {
  Graph *graph = builder->graph;
  uint32_t *slot = slot_of(graph, arrival->state.hash);
  if (*slot > 0) return *slot - 1;
  if (!buffer_append(&graph->states, &arrival->state, sizeof(State)) ||
      !buffer_append(&builder->origins, &arrival->origin, sizeof(Origin)))
    return GRAPH_NONE;
  *slot = ++graph->count;
  return *slot - 1;
}

/* Takes moves back to where the two states' routes part, and plays forward from there. A parent's
 * number is below its child's, so the greater number is never the other's ancestor. */
static bool walk_to(Builder *builder, uint32_t target) {
  const Origin *origins = builder->origins.bytes;
  Game *game = builder->search->game;
  builder->route.length = 0;
  for (uint32_t back = target; back != builder->at;) {
    if (builder->at > back) {
      game->type->undo(game);
      builder->at = origins[builder->at].parent;
    } else if (buffer_append(&builder->route, &back, sizeof back)) {
      back = origins[back].parent;
    } else {
      return error_no_memory(builder->search->error);
    }
  }
  const uint32_t *route = builder->route.bytes;
  for (size_t i = builder->route.length / sizeof *route; i > 0; i--)
    if (!search_play(builder->search, origins[route[i - 1]].move)) return false;
  builder->at = target;
  return true;
}

static bool add_edges(Builder *builder, uint32_t state) {
  const Search *search = builder->search;
  Game *game = search->game;
  if (!search_finish(search) || !make_room(builder) || !walk_to(builder, state)) return false;
  if (game->type->move_count(game) >= GRAPH_MOST_MOVES)
    return error_set(search->error, ERROR_FAILURE,
                     "the game is too long to solve: it has states %d moves deep",
                     GRAPH_MOST_MOVES);
  Move moves[GAME_MAX_CHOICES];
  Arrival arrivals[GAME_MAX_CHOICES];
  int count = game->type->moves(game, moves);
  for (int i = 0; i < count; i++) {
    if (!search_play(search, moves[i])) return false;
    arrivals[i] = arrive(builder, moves[i]);
    game->type->undo(game);
  }
  for (int i = 0; i < count; i++) {
    uint32_t child = visit(builder, &arrivals[i]);
    if (child == GRAPH_NONE || !buffer_append(&builder->graph->edges, &child, sizeof child))
      return error_no_memory(search->error);
  }
  return true;
}

static bool explore(Builder *builder) {
  Graph *graph = builder->graph;
  if (!make_room(builder)) return false;
  Arrival start = arrive(builder, 0);
  if (visit(builder, &start) == GRAPH_NONE || !builder->origins.bytes)
    return error_no_memory(builder->search->error);
  for (uint32_t state = 0; state < graph->count; state++) {
    ((State *)graph->states.bytes)[state].first_edge =
        (uint32_t)(graph->edges.length / sizeof(uint32_t));
    if (!((const Origin *)builder->origins.bytes)[state].over && !add_edges(builder, state))
      return false;
  }
  State end = {.first_edge = (uint32_t)(graph->edges.length / sizeof(uint32_t))};
  if (!buffer_append(&graph->states, &end, sizeof end))
    return error_no_memory(builder->search->error);
  return walk_to(builder, 0);
}

bool graph_build(Graph *graph, const Search *search) {
  Builder builder = {.graph = graph, .search = search};
  bool built = explore(&builder);
  buffer_release(&builder.origins);
  buffer_release(&builder.route);
  return built;
}

void graph_release(Graph *graph) {
  buffer_release(&graph->states);
  buffer_release(&graph->edges);
  free(graph->index);
  *graph = (Graph){0};
}
