#include "search/go_ending.h"

#include <stdlib.h>

#include "go/dead.h"
#include "go/tactics.h"

/* Shares of the playouts. */
static const double CLEAR = 0.85, SURE = 0.95, HOPELESS = 0.02;

/* Fewer say too little about any of that. */
enum { FEWEST_PLAYOUTS = 50 };

static double rate_of(const Choice *choice) {
  double visits = choice->visits + choice->amaf_visits;
  return visits > 0 ? (choice->wins + choice->amaf_wins) / visits : 0;
}

static bool owners_are_clear(const Simulator *simulator) {
  for (int point = 0; point < simulator->go->board.points; point++)
    if (abs(simulator->owned[point]) < (2 * CLEAR - 1) * simulator->counted) return false;
  return true;
}

/* Its own stones get no benefit of the doubt, and its opponent's get all of it. */
static void find_dead(const Simulator *simulator, GoSet *dead) {
  const GoBoard *board = &simulator->go->board;
  for (int point = 0; point < board->points; point++) {
    Colour stone = board->stone[point];
    int kept = stone == BLACK ? simulator->owned[point] : -simulator->owned[point];
    double least = stone == simulator->go->status.to_play ? 0 : 1 - 2 * CLEAR;
    go_set_add_if(dead, point, stone != NOBODY && kept < least * simulator->counted);
  }
}

static bool leads_without(const GoPosition *position, const GoSet *dead) {
  GoBoard cleared;
  double points[2];
  go_score_without(position, dead, &cleared, points);
  return leader_of(points) == position->status.to_play;
}

/* The search's own playouts give it the first move in every fight, which a pass would give up. So
 * it also asks the estimate that a finished game is counted by. */
static bool survives_the_count(const Simulator *simulator) {
  const GoPosition *position = simulator->go;
  /* On a clock it must fit within the margin, so it takes a small share of the search's work. */
  int playouts = GO_DEAD_PLAYOUTS, affordable = simulator->counted / 32 * 2;
  if (simulator->search->deadline > 0 && affordable < playouts) playouts = affordable;
  GoSet dead = {0};
  go_estimate_dead(&position->board, playouts, &dead);
  return leads_without(position, &dead);
}

static bool presses(const GoBoard *board, int point, Colour colour, const GoSet *dead) {
  bool touches = false;
  for (int k = 0; k < 4; k++) {
    int beside = board->neighbours[point][k];
    touches |= board->stone[beside] == opponent_of(colour) && go_set_has(dead, beside);
  }
  return touches && go_keeps_liberties(board, point, colour, 2);
}

/* The surest move that takes a liberty from a dead chain, or else the best. */
static int find_capture(const GoPosition *position, const GoSet *dead, const Choice *choices,
                        int count, int best) {
  double to_beat = SURE;
  for (int i = 0; i < count; i++) {
    if (choices[i].move == GO_PASS || rate_of(&choices[i]) <= to_beat ||
        !presses(&position->board, choices[i].move, position->status.to_play, dead))
      continue;
    best = i;
    to_beat = rate_of(&choices[i]);
  }
  return best;
}

/* The most visited move on the board, if there is one. */
static Move anything_but_pass(const Choice *choices, int count) {
  const Choice *most = NULL;
  for (int i = 0; i < count; i++)
    if (choices[i].move != GO_PASS && (!most || choices[i].visits > most->visits))
      most = &choices[i];
  return most ? most->move : GO_PASS;
}

Move go_ending_move(const Simulator *simulator, const Choice *choices, int count, int best) {
  const GoPosition *position = simulator->go;
  const GoSet none = {0};
  bool invited = position->status.passes > 0, ahead = leads_without(position, &none);
  if (simulator->counted < FEWEST_PLAYOUTS) return invited && ahead ? GO_PASS : choices[best].move;

  GoSet dead = {0};
  find_dead(simulator, &dead);
  double rate = choices[best].visits > 0 ? choices[best].wins / choices[best].visits : 0.5;
  bool clear = owners_are_clear(simulator), truly_ahead = leads_without(position, &dead);
  /* By territory, capturing dead stones would cost points. */
  bool counts = ahead || (position->rules.scoring == GO_TERRITORY && rate >= SURE);
  bool tempted =
      (invited && rate > 0.5) || (clear && rate >= SURE) || choices[best].move == GO_PASS;
  if (tempted && counts && truly_ahead && survives_the_count(simulator)) return GO_PASS;
  if (rate < HOPELESS && (invited || clear)) return GO_PASS;
  if (rate >= SURE && truly_ahead && (invited || clear))
    best = find_capture(position, &dead, choices, count, best);
  bool premature = choices[best].move == GO_PASS && truly_ahead && (invited || !counts);
  return premature ? anything_but_pass(choices, count) : choices[best].move;
}
