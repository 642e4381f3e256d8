#include "search/search.h"

#include "os/clock.h"

bool search_must_stop(const Search *search) {
  return atomic_load_explicit(search->cancelled, memory_order_relaxed) ||
         (search->deadline > 0 && os_wall_seconds() >= search->deadline);
}

bool search_finish(const Search *search) {
  return !atomic_load(search->cancelled) || error_interrupted(search->error);
}

bool search_play(const Search *search, Move move) {
  return search->game->type->play(search->game, move, search->error);
}

bool search_keep_wins(const Search *search, Move *moves, int *count, int enough) {
  Game *game = search->game;
  Colour mover = game->type->to_play(game);
  int kept = 0;
  for (int i = 0; i < *count && kept < enough && !search_must_stop(search); i++) {
    if (!search_play(search, moves[i])) return false;
    if (game_winner(game) == mover) moves[kept++] = moves[i];
    game->type->undo(game);
  }
  *count = kept;
  return true;
}

void search_shuffle(const Search *search, Move *moves, int count) {
  for (int i = count - 1; i > 0; i--) {
    int other = rng_below(search->rng, i + 1);
    Move moved = moves[i];
    moves[i] = moves[other];
    moves[other] = moved;
  }
}
