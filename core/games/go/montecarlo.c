/* What Go knows about its own Monte-Carlo search: playouts on a bare board, the priors of
 * heuristics.h, and when to pass. */
#include <stdlib.h>

#include "base/playouts.h"
#include "games/go/dead.h"
#include "games/go/game.h"
#include "games/go/heuristics.h"
#include "games/go/tactics.h"

typedef struct {
  const GoPosition *position;
  PlayoutSettings settings;
  double komi; /* the komi that makes a count by area agree with the game's own */
  int playouts;
  int owned[GO_SLOTS];   /* the playouts that Black ended with the point, less those for White */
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
  int *owned = search->owned, held_before = goal ? owned[*goal] : 0;
  const Move *last = position->status.last;
  GoPlayout result = {
      colour, most, rng, moves, owned, search->shapes, .last = {last[BLACK], last[WHITE]}};
  GoPolicy *policy = search->settings.informed ? go_informed_move : NULL;
  go_play_out(board, goal ? go_life_move : policy, &result);
  for (int i = 0; i < result.count; i++) turns[i] = (Turn){moves[i], (Colour)(colour ^ (i & 1))};
  log->length += (size_t)result.count * sizeof *turns;
  search->playouts++;
  *winner = goal ? leader_of((double[]){owned[*goal], held_before})
                 : leader_of((double[]){result.lead, search->komi});
  return true;
}

static void note_end(void *state) {
  GoSearch *search = state;
  go_end_playout(&search->position->board, &(GoPlayout){.owned = search->owned});
  search->playouts++;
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

/* When to stop. Playouts run until only eyes are left, so by itself a search would fill its own
 * territory while its opponent waits. */

/* Shares of the playouts: for a point's owner to be clear, for a sure win and for a sure loss. */
static const double CLEAR = 0.85, SURE = 0.95, HOPELESS = 0.02;

/* With fewer playouts, those shares are too noisy to use. */
enum { FEWEST_PLAYOUTS = 50 };

static double pooled_win_rate(const Choice *move) {
  double visits = move->visits + move->amaf_visits;
  return visits > 0 ? (move->wins + move->amaf_wins) / visits : 0;
}

static bool owners_are_clear(const GoSearch *search) {
  for (int point = 0; point < search->position->board.points; point++)
    if (abs(search->owned[point]) < (2 * CLEAR - 1) * search->playouts) return false;
  return true;
}

/* The estimate is cautious: the mover's stones are dead if they lose their points more often than
 * not, and the opponent's only if they clearly do. */
static void find_dead(const GoSearch *search, GoSet *dead) {
  const GoPosition *position = search->position;
  for (int point = 0; point < position->board.points; point++) {
    Colour stone = position->board.stone[point];
    int kept = stone == BLACK ? search->owned[point] : -search->owned[point];
    double least = stone == position->status.to_play ? 0 : 1 - 2 * CLEAR;
    go_set_add_if(dead, point, stone != NOBODY && kept < least * search->playouts);
  }
}

static bool leads_without(const GoPosition *position, const GoSet *dead) {
  GoBoard cleared;
  double points[2];
  go_score_without(position, dead, &cleared, points);
  return leader_of(points) == position->status.to_play;
}

/* The search's own playouts give the mover the first move in every fight, which a pass would give
 * up. So the mover must also lead by the estimate that a finished game is counted with. */
static bool leads_at_the_count(const GoPosition *position, int searched, bool timed) {
  /* On a clock the estimate must fit in the safety margin, so it gets few playouts. */
  int playouts = GO_DEAD_PLAYOUTS, affordable = searched / 32 * 2;
  if (timed && affordable < playouts) playouts = affordable;
  GoSet dead = {0};
  go_estimate_dead(&position->board, playouts, &dead);
  return leads_without(position, &dead);
}

static bool takes_liberty(const GoBoard *board, int point, Colour colour, const GoSet *dead) {
  bool touches = false;
  for (int k = 0; k < 4; k++) {
    int beside = board->neighbours[point][k];
    touches |= board->stone[beside] == opponent_of(colour) && go_set_has(dead, beside);
  }
  return touches && go_keeps_liberties(board, point, colour, 2);
}

/* The surest move that takes a liberty from a dead chain, or else `best`. */
static int find_capture(const GoPosition *position, const GoSet *dead, const Choice *moves,
                        int count, int best) {
  double to_beat = SURE;
  for (int i = 0; i < count; i++) {
    if (moves[i].move == GO_PASS || pooled_win_rate(&moves[i]) <= to_beat ||
        !takes_liberty(&position->board, moves[i].move, position->status.to_play, dead))
      continue;
    best = i;
    to_beat = pooled_win_rate(&moves[i]);
  }
  return best;
}

/* The most visited move on the board, if there is one. */
static Move anything_but_pass(const Choice *moves, int count) {
  const Choice *most = NULL;
  for (int i = 0; i < count; i++)
    if (moves[i].move != GO_PASS && (!most || moves[i].visits > most->visits)) most = &moves[i];
  return most ? most->move : GO_PASS;
}

/* The move to make in place of `moves[best]`, which may be that move itself. The player considers
 * passing once the opponent has passed or every point's owner is clear. It then passes
 * - if it is ahead, both as the board stands and without the stones that playouts lose; or
 * - if it is hopelessly behind.
 * If it would be ahead but for dead stones on the board, it sets about capturing them. */
static Move final_move(const void *state, const Choice *moves, int count, int best) {
  const GoSearch *search = state;
  if (search->settings.goal) return moves[best].move;
  const GoPosition *position = search->position;
  const GoSet none = {0};
  bool opponent_passed = position->status.passes > 0;
  bool ahead_as_it_stands = leads_without(position, &none);
  if (search->playouts < FEWEST_PLAYOUTS)
    return opponent_passed && ahead_as_it_stands ? GO_PASS : moves[best].move;

  GoSet dead = {0};
  find_dead(search, &dead);
  double rate = moves[best].visits > 0 ? moves[best].wins / moves[best].visits : 0.5;
  bool clear = owners_are_clear(search);
  bool truly_ahead = leads_without(position, &dead);
  /* By territory, capturing dead stones would cost points, so they may be left on the board. */
  bool can_stop = ahead_as_it_stands || (position->rules.scoring == GO_TERRITORY && rate >= SURE);
  bool wants_to_stop =
      (opponent_passed && rate > 0.5) || (clear && rate >= SURE) || moves[best].move == GO_PASS;
  if (wants_to_stop && can_stop && truly_ahead &&
      leads_at_the_count(position, search->playouts, search->settings.timed))
    return GO_PASS;
  if (rate < HOPELESS && (opponent_passed || clear)) return GO_PASS;
  if (rate >= SURE && truly_ahead && (opponent_passed || clear))
    best = find_capture(position, &dead, moves, count, best);
  bool premature = moves[best].move == GO_PASS && truly_ahead && (opponent_passed || !can_stop);
  return premature ? anything_but_pass(moves, count) : moves[best].move;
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
