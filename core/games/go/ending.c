#include "games/go/ending.h"

#include <stdlib.h>

#include "games/go/dead.h"
#include "games/go/tactics.h"

/* Shares of the playouts: for a point's owner to be clear, for a sure win and for a sure loss. */
static const double CLEAR = 0.85, SURE = 0.95, HOPELESS = 0.02;

/* With fewer playouts, those shares are too noisy to use. */
enum { FEWEST_PLAYOUTS = 50 };

static double pooled_win_rate(const Choice *move) {
  double visits = move->visits + move->amaf_visits;
  return visits > 0 ? (move->wins + move->amaf_wins) / visits : 0;
}

static bool owners_are_clear(const GoBoard *board, const GoOwnership *ownership) {
  for (int point = 0; point < board->points; point++)
    if (abs(ownership->lead[point]) < (2 * CLEAR - 1) * ownership->playouts) return false;
  return true;
}

/* The estimate is cautious: the mover's stones are dead if they lose their points more often than
 * not, and the opponent's only if they clearly do. */
static void find_dead(const GoPosition *position, const GoOwnership *ownership, GoSet *dead) {
  for (int point = 0; point < position->board.points; point++) {
    Colour stone = position->board.stone[point];
    int kept = stone == BLACK ? ownership->lead[point] : -ownership->lead[point];
    double least = stone == position->status.to_play ? 0 : 1 - 2 * CLEAR;
    go_set_add_if(dead, point, stone != NOBODY && kept < least * ownership->playouts);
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

Move go_ending_move(const GoPosition *position, const GoOwnership *ownership, bool timed,
                    const Choice *moves, int count, int best) {
  const GoSet none = {0};
  bool opponent_passed = position->status.passes > 0;
  bool ahead_as_it_stands = leads_without(position, &none);
  if (ownership->playouts < FEWEST_PLAYOUTS)
    return opponent_passed && ahead_as_it_stands ? GO_PASS : moves[best].move;

  GoSet dead = {0};
  find_dead(position, ownership, &dead);
  double rate = moves[best].visits > 0 ? moves[best].wins / moves[best].visits : 0.5;
  bool clear = owners_are_clear(&position->board, ownership);
  bool truly_ahead = leads_without(position, &dead);
  /* By territory, capturing dead stones would cost points, so they may be left on the board. */
  bool can_stop = ahead_as_it_stands || (position->rules.scoring == GO_TERRITORY && rate >= SURE);
  bool wants_to_stop =
      (opponent_passed && rate > 0.5) || (clear && rate >= SURE) || moves[best].move == GO_PASS;
  if (wants_to_stop && can_stop && truly_ahead &&
      leads_at_the_count(position, ownership->playouts, timed))
    return GO_PASS;
  if (rate < HOPELESS && (opponent_passed || clear)) return GO_PASS;
  if (rate >= SURE && truly_ahead && (opponent_passed || clear))
    best = find_capture(position, &dead, moves, count, best);
  bool premature = moves[best].move == GO_PASS && truly_ahead && (opponent_passed || !can_stop);
  return premature ? anything_but_pass(moves, count) : moves[best].move;
}
