#include "search/proof.h"

enum { MOST_NODES = 50000000, MOST_DEPTH = 400 };

typedef struct {
  const Search *search;
  const Graph *graph;
  const Resolution *resolutions;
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
    uint32_t state = graph_find(proof->graph, game->type->hash(game));
    int32_t worth = state == GRAPH_NONE ? 0 : resolution_worth(proof->resolutions[state], mover);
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

bool search_prove(const Search *search, const Graph *graph, const Resolution *resolutions,
                  Colour *winner) {
  Game *game = search->game;
  Proof proof = {.search = search, .graph = graph, .resolutions = resolutions};
  Move best = 0;
  int value = prove(&proof, -1, 1, 0, &best);
  *winner = value == 0 ? NOBODY : value > 0 ? BLACK : WHITE;
  for (int length = 0; !game->type->over(game) && advance(&proof, best, 0); length++) {
    proof.nodes = 0;
    prove(&proof, -1, 1, length, &best);
  }
  return !proof.failed;
}
