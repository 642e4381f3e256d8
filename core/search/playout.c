#include "search/playout.h"

#include <math.h>

bool playout_open(Playout *playout, const Search *search, bool informed, bool game_priors) {
  *playout = (Playout){.search = search, .own = search->game->type->playouts};
  if (!playout->own) return true;
  PlayoutSettings settings = {informed, game_priors, .timed = search->deadline > 0,
                              .goal = search->goal};
  playout->state = playout->own->open(search->game, settings);
  return playout->state || error_no_memory(search->error);
}

void playout_release(Playout *playout) {
  buffer_release(&playout->turns);
  if (playout->state) playout->own->close(playout->state);
}

bool playout_play(Playout *playout, Move move) {
  const Search *search = playout->search;
  Turn turn = {move, search->game->type->to_play(search->game)};
  if (!buffer_append(&playout->turns, &turn, sizeof turn)) return error_no_memory(search->error);
  return search_play(search, move);
}

static double result_for_black(Colour winner) { return winner == NOBODY ? 0.5 : winner == BLACK; }

bool playout_finish(Playout *playout, double *result) {
  const Search *search = playout->search;
  const Game *game = search->game;
  if (playout->own && !search->hooks.has[HOOK_POLICY] &&
      playout->own->can_play_out(playout->state)) {
    Colour winner = NOBODY;
    if (!playout->own->play_out(playout->state, search->rng, &playout->turns, &winner))
      return error_no_memory(search->error);
    *result = result_for_black(winner);
    return true;
  }

  *result = NAN;
  if (game->type->play_at_random && !search->hooks.has[HOOK_POLICY]) {
    RandomPlay play = {search->rng, &playout->turns, .deadline = search->deadline};
    if (!game->type->play_at_random(search->game, &play, search->error)) return false;
    if (play.finished) *result = result_for_black(play.winner);
    return true;
  }
  while (!game->type->over(game)) {
    if (search_must_stop(search)) return true;
    Move moves[GAME_MAX_CHOICES], move = 0;
    if (!search->hooks.has[HOOK_POLICY])
      move = moves[rng_below(search->rng, game_candidates(game, moves))];
    else if (!search_ask(search, &(HookCall){HOOK_POLICY, .move = &move}))
      return false;
    if (!playout_play(playout, move)) return false;
  }
  if (playout->own) playout->own->note_end(playout->state);
  *result = result_for_black(game_winner(game));
  return true;
}
