/* What Go knows about its own Monte-Carlo search. Playouts run on a bare board, the priors are
 * those of heuristics.h, and ending.h says when to pass. */
#include <stdlib.h>

#include "games/go/ending.h"
#include "games/go/game.h"
#include "games/go/heuristics.h"

typedef struct {
  const GoPosition *position;
  PlayoutSettings settings;
  double komi; /* the komi that makes a count by area agree with the game's own */
  GoOwnership ownership;
  GoShapeCache shapes[]; /* one, if the playouts or the priors need it */
} GoSearch;

static void *open_search(Game *game, PlayoutSettings settings) {
  bool needs_shapes = settings.informed || settings.priors || settings.goal;
  GoSearch *search = calloc(1, sizeof *search + (needs_shapes ? sizeof(GoShapeCache) : 0));
  if (!search) return NULL;
  GoPosition *position = (GoPosition *)game;
  go_board_tidy(&position->board);
  search->position = position;
  search->settings = settings;
  search->komi = go_komi_by_area(position);
  return search;
}

/* By territory, or in a fight for a goal, two passes leave dead stones on the board, and only a
 * playout can find them. */
static bool can_play_out(const void *state) {
  const GoSearch *search = state;
  const GoPosition *position = search->position;
  bool leaves_dead = position->rules.scoring == GO_TERRITORY || search->settings.goal;
  return !go_position_over(position) || (position->status.passes >= 2 && leaves_dead);
}

static bool play_out(void *state, Rng *rng, Buffer *log, Colour *winner) {
  GoSearch *search = state;
  const GoPosition *position = search->position;
  const GoBoard *board = &position->board;
  int most = position->rules.max_moves - go_position_move_count(position);
  if (most > GO_PLAYOUT_SPAN * board->points) most = GO_PLAYOUT_SPAN * board->points;
  Turn *turns = buffer_reserve(log, (size_t)most * sizeof *turns);
  if (!turns) return false;

  Colour colour = position->status.to_play;
  Move moves[GO_PLAYOUT_SPAN * GO_MAX_POINTS];
  const Move *goal = search->settings.goal;
  int *owned = search->ownership.lead, held_before = goal ? owned[*goal] : 0;
  const Move *last = position->status.last;
  GoPlayout result = {
      colour, most, rng, moves, owned, search->shapes, .last = {last[BLACK], last[WHITE]}};
  GoPolicy *policy = search->settings.informed ? go_informed_move : NULL;
  go_play_out(board, goal ? go_life_move : policy, &result);
  for (int i = 0; i < result.count; i++) turns[i] = (Turn){moves[i], (Colour)(colour ^ (i & 1))};
  log->length += (size_t)result.count * sizeof *turns;
  search->ownership.playouts++;
  *winner = goal ? leader_of((double[]){owned[*goal], held_before})
                 : leader_of((double[]){result.lead, search->komi});
  return true;
}

static void note_end(void *state) {
  GoSearch *search = state;
  go_end_playout(&search->position->board, &(GoPlayout){.owned = search->ownership.lead});
  search->ownership.playouts++;
}

/* The tree may pass once few other moves are left, so that it need not break a seki. */
static int widen(const void *state, Move moves[GAME_MAX_CHOICES], int count) {
  enum { FEW_MOVES = 8 };
  bool may_pass = count <= FEW_MOVES || ((const GoSearch *)state)->settings.goal;
  if (may_pass && moves[0] != GO_PASS) moves[count++] = GO_PASS;
  return count;
}

static void set_prior(void *state, Choice *choice) {
  GoSearch *search = state;
  const GoStatus *status = &search->position->status;
  GoPrior prior = go_prior(&search->position->board, choice->move, status->to_play,
                           status->last[opponent_of(status->to_play)], search->shapes);
  choice->prior_weight = (float)(prior.won + prior.lost);
  choice->prior = (float)prior.won / choice->prior_weight;
}

static Move final_move(const void *state, const Choice *moves, int count, int best) {
  const GoSearch *search = state;
  if (search->settings.goal) return moves[best].move;
  return go_ending_move(search->position, &search->ownership, search->settings.timed, moves, count,
                        best);
}

const GamePlayouts go_playouts = {
    .open = open_search,
    .close = free,
    .can_play_out = can_play_out,
    .play_out = play_out,
    .note_end = note_end,
    .widen = widen,
    .set_prior = set_prior,
    .final_move = final_move,
};
