#include "search/simple.h"

/* Keeps the moves that neither lose at once nor allow a win at once, of those it has time to try.
 */
static bool keep_safe(const Search *search, Move *moves, int *count) {
  Game *game = search->game;
  Colour mover = game->type->to_play(game);
  int kept = 0;
  for (int i = 0; i < *count && !search_must_stop(search); i++) {
    if (!search_play(search, moves[i])) return false;
    Move replies[GAME_MAX_CHOICES];
    int wins = game->type->to_play(game) == mover ? 0 : game->type->moves(game, replies);
    if (!search_keep_wins(search, replies, &wins, 1)) return false;
    if (wins == 0 && game_winner(game) != opponent_of(mover)) moves[kept++] = moves[i];
    game->type->undo(game);
  }
  *count = kept;
  return true;
}

bool search_simple(const Search *search, bool greedy, bool safe, SearchResult *found) {
  const Game *game = search->game;
  Move *moves = found->moves;
  int count = 0;
  if (greedy) {
    count = game->type->moves(game, moves);
    if (!search_keep_wins(search, moves, &count, count)) return false;
  }
  if (safe && count == 0) {
    count = game_candidates(game, moves);
    if (!keep_safe(search, moves, &count)) return false;
  }
  found->count = count > 0 ? count : game_candidates(game, moves);
  for (int i = 0; i < found->count; i++) found->values[i] = 1;
  found->move = moves[rng_below(search->rng, found->count)];
  found->value = 1;
  return search_finish(search);
}
