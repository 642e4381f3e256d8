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

void search_shuffle(const Search *search, Move *moves, int count) {
  for (int i = count - 1; i > 0; i--) {
    int other = rng_below(search->rng, i + 1);
    Move moved = moves[i];
    moves[i] = moves[other];
    moves[other] = moved;
  }
}
