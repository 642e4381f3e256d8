#include "search/simple.h"

/* A test of the position after `mover`'s move. */
typedef bool Test(const Search *search, Colour mover, bool *passed);

static bool has_won(const Search *search, Colour mover, bool *passed) {
  *passed = game_winner(search->game) == mover;
  return true;
}

/* Keeps the moves that pass, of those it has time to try. */
static bool keep_passing(const Search *search, Test *test, Move *moves, int *count) {
  Game *game = search->game;
  Colour mover = game->type->to_play(game);
  int kept = 0;
  for (int i = 0; i < *count && !search_must_stop(search); i++) {
    bool passed = false;
    if (!search_play(search, moves[i]) || !test(search, mover, &passed)) return false;
    game->type->undo(game);
    if (passed) moves[kept++] = moves[i];
  }
  *count = kept;
  return true;
}

static bool is_safe(const Search *search, Colour mover, bool *passed) {
  const Game *game = search->game;
  Move wins[GAME_MAX_CHOICES];
  int count = game->type->to_play(game) == mover ? 0 : game->type->moves(game, wins);
  if (!keep_passing(search, has_won, wins, &count)) return false;
  *passed = count == 0 && game_winner(game) != opponent_of(mover);
  return true;
}

bool search_simple(const Search *search, Simple tests, SearchResult *found) {
  const Game *game = search->game;
  Move *moves = found->moves;
  int count = 0;
  if (tests.greedy) {
    count = game->type->moves(game, moves);
    if (!keep_passing(search, has_won, moves, &count)) return false;
  }
  if (tests.safe && count == 0) {
    count = game_candidates(game, moves);
    if (!keep_passing(search, is_safe, moves, &count)) return false;
  }
  found->count = count > 0 ? count : game_candidates(game, moves);
  for (int i = 0; i < found->count; i++) found->values[i] = 1;
  found->move = moves[rng_below(search->rng, found->count)];
  found->value = 1;
  return search_finish(search);
}
