#include "search/simulator.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "go/playout.h"
#include "go/score.h"

/* Territory differs from area by the stones that each side has played. */
static double komi_by_area(const GoPosition *position) {
  if (position->rules.scoring == GO_AREA) return position->rules.komi;
  GoCount count = go_count(&position->board);
  const int *prisoners = position->status.prisoners;
  return position->rules.komi + (count.stones[BLACK] + prisoners[WHITE]) -
         (count.stones[WHITE] + prisoners[BLACK]);
}

bool simulator_start(Simulator *simulator, const Search *search, bool informed, bool hunches) {
  simulator->search = search;
  simulator->turns = (Buffer){0};
  simulator->shapes = NULL;
  simulator->counted = 0;
  simulator->go = (GoPosition *)go_position_of(search->game);
  if (!simulator->go) return true;
  go_board_tidy(&simulator->go->board);
  memset(simulator->owned, 0, sizeof simulator->owned);
  simulator->komi = komi_by_area(simulator->go);
  simulator->informed = informed;
  if (!informed && !hunches) return true;
  simulator->shapes = calloc(1, sizeof *simulator->shapes);
  return simulator->shapes || error_set(search->error, ERROR_NO_MEMORY);
}

void simulator_release(Simulator *simulator) {
  buffer_release(&simulator->turns);
  free(simulator->shapes);
}

bool simulator_play(Simulator *simulator, Move move) {
  const Search *search = simulator->search;
  Turn turn = {move, search->game->type->to_play(search->game)};
  if (!buffer_append(&simulator->turns, &turn, sizeof turn))
    return error_set(search->error, ERROR_NO_MEMORY);
  return search_play(search, move);
}

static double result_for_black(Colour winner) { return winner == NOBODY ? 0.5 : winner == BLACK; }

static bool finish_go(Simulator *simulator, double *result) {
  const GoPosition *position = simulator->go;
  Colour colour = position->status.to_play;
  int most = position->rules.max_moves - go_position_move_count(position);
  if (most > GO_PLAYOUT_SPAN * position->board.points)
    most = GO_PLAYOUT_SPAN * position->board.points;
  Turn *turns = buffer_reserve(&simulator->turns, (size_t)most * sizeof *turns);
  if (!turns) return error_set(simulator->search->error, ERROR_NO_MEMORY);

  Move moves[GO_PLAYOUT_SPAN * GO_MAX_POINTS];
  Rng *rng = simulator->search->rng;
  GoEnd end = simulator->informed
                  ? go_informed_playout(&position->board, colour, position->status.last, most,
                                        simulator->shapes, rng, moves, simulator->owned)
                  : go_light_playout(&position->board, colour, most, rng, moves, simulator->owned);
  for (int i = 0; i < end.moves; i++) turns[i] = (Turn){moves[i], (Colour)(colour ^ (i & 1))};
  simulator->turns.length += (size_t)end.moves * sizeof *turns;
  simulator->counted++;
  *result = result_for_black(leader_of((double[]){end.lead, simulator->komi}));
  return true;
}

bool simulator_finish(Simulator *simulator, double *result) {
  const Search *search = simulator->search;
  const Game *game = search->game;
  /* Two passes leave dead stones on the board, which only a playout can tell. */
  const GoPosition *go = simulator->go;
  bool passed_out = go && go->status.passes >= 2 && go->rules.scoring == GO_TERRITORY;
  if (go && !search->hooks.policy && (!game->type->over(game) || passed_out))
    return finish_go(simulator, result);
  *result = NAN;
  while (!game->type->over(game)) {
    if (search_must_stop(search)) return true;
    Move moves[GAME_MAX_CHOICES], move = 0;
    if (!search->hooks.policy)
      move = moves[rng_below(search->rng, game_candidates(game, moves))];
    else if (!search->hooks.policy(search->hooks.host, &move))
      return false;
    if (!simulator_play(simulator, move)) return false;
  }
  if (simulator->go) go_end_playout(&simulator->go->board, 0, simulator->owned);
  simulator->counted++;
  *result = result_for_black(game_winner(game));
  return true;
}
