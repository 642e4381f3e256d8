#include "games/go/dead.h"

#include <stdlib.h>

#include "games/go/heuristics.h"
#include "games/go/score.h"
#include "games/go/seki.h"
#include "games/go/tactics.h"

static void prepare(GoBoard *start, const GoBoard *board) {
  go_board_copy(start, board);
  go_board_tidy(start);
  start->ko = GO_NOWHERE;
}

/* One playout of a count. The sides take turns to begin. */
static void play_out(const GoBoard *start, GoPolicy *policy, int number, Rng *rng,
                     GoShapeCache *shapes, int *for_black) {
  Move moves[GO_PLAYOUT_SPAN * GO_MAX_POINTS];
  go_play_out(start, policy,
              &(GoPlayout){(Colour)(number % 2), GO_PLAYOUT_SPAN * start->points, rng, moves,
                           for_black, shapes, .last = {GO_PASS, GO_PASS}});
}

/* Adds each chain whose stones are lost more than `most` times each. `lost` is by chain. */
static void add_lost(const GoBoard *board, const int lost[GO_SLOTS], int most, GoSet *dead) {
  for (int point = 0; point < board->points; point++) {
    int head = board->chain[point];
    go_set_add_if(dead, point,
                  board->stone[point] != GO_EMPTY && lost[head] > most * board->chain_size[head]);
  }
}

/* When a game ends, a living group has two eyes or is in seki, and playouts seldom lose a seki. So
 * a chain with neither is dead, though careless playouts often let it live in a wide territory.
 * The likeliest to be lost goes first, since that may give its neighbours their eyes. */
static void add_eyeless(const GoBoard *board, const int lost[GO_SLOTS], GoSet *dead) {
  enum { SELDOM_LOST = -GO_COUNT_PLAYOUTS / 2 }; /* in one playout of four */
  for (;;) {
    GoBoard cleared;
    GoSet eyeless = {0};
    Move stones[GO_MAX_POINTS];
    go_board_copy(&cleared, board);
    for (int i = go_set_list(dead, stones) - 1; i >= 0; i--) go_board_lift(&cleared, stones[i]);
    go_find_eyeless(&cleared, dead, &eyeless);
    int worst = GO_NOWHERE, most = SELDOM_LOST;
    for (int i = go_set_list(&eyeless, stones) - 1; i >= 0; i--) {
      int head = board->chain[stones[i]], each = lost[head] / board->chain_size[head];
      if (each <= most) continue;
      worst = head;
      most = each;
    }
    if (worst == GO_NOWHERE) return;
    go_chain_stones(board, worst, dead);
  }
}

/* Whether the playouts mostly agree about the owners, as they do at the end of a game. */
static bool is_played_out(const GoBoard *board, const int for_black[GO_SLOTS]) {
  int agreement = 0;
  for (int point = 0; point < board->points; point++) agreement += abs(for_black[point]);
  return 3 * agreement >= 2 * GO_COUNT_PLAYOUTS * board->points;
}

void go_find_dead(const GoBoard *board, GoSet *dead) {
  /* A chain that is lost only a little more often than it is kept is unsettled, and not dead. */
  enum { CLEAR_MARGIN = GO_COUNT_PLAYOUTS / 4 };
  GoBoard start;
  prepare(&start, board);
  GoShapeCache shapes = {0};
  int for_black[GO_SLOTS] = {0}, lost[GO_SLOTS] = {0};
  Rng rng = rng_seeded(0);
  for (int i = 0; i < GO_COUNT_PLAYOUTS; i++)
    play_out(&start, go_life_move, i, &rng, &shapes, for_black);
  for (int point = 0; point < board->points; point++)
    lost[start.chain[point]] += start.stone[point] == WHITE ? for_black[point] : -for_black[point];
  add_lost(&start, lost, CLEAR_MARGIN, dead);
  if (is_played_out(board, for_black)) add_eyeless(&start, lost, dead);
}

void go_estimate_dead(const GoBoard *board, int playouts, GoSet *dead) {
  GoBoard start;
  prepare(&start, board);
  int twice_lost[GO_SLOTS] = {0};
  Rng rng = rng_seeded(0);
  for (int i = 0; i < playouts; i++) {
    int for_black[GO_SLOTS] = {0};
    play_out(&start, go_careful_move, i, &rng, NULL, for_black);
    for (int point = 0; point < board->points; point++)
      twice_lost[start.chain[point]] +=
          2 * (for_black[point] == (start.stone[point] == WHITE ? 1 : -1));
  }
  add_lost(&start, twice_lost, playouts, dead);
}

void go_score_without(const GoPosition *position, const GoSet *dead, GoBoard *cleared,
                      double points[2]) {
  int prisoners[2] = {position->status.prisoners[BLACK], position->status.prisoners[WHITE]};
  Move stones[GO_MAX_POINTS];
  go_board_copy(cleared, &position->board);
  for (int i = go_set_list(dead, stones) - 1; i >= 0; i--) {
    prisoners[opponent_of(cleared->stone[stones[i]])]++;
    go_board_lift(cleared, stones[i]);
  }
  go_score(&position->rules, cleared, prisoners, points);
}

void go_count_final(const GoPosition *position, const GoSet *dead, double points[2],
                    uint8_t owners[GO_SLOTS], GoSet *seki) {
  GoBoard cleared;
  GoSet with_eyes = {0};
  go_score_without(position, dead, &cleared, points);
  go_owners(&cleared, owners);
  go_find_seki(&cleared, dead, &with_eyes);
  for (int point = 0; point < cleared.points; point++) {
    if (!go_set_has(&with_eyes, point)) continue;
    if (cleared.stone[point] != GO_EMPTY) {
      go_set_add_if(seki, point, true);
    } else if (position->rules.scoring == GO_TERRITORY) {
      points[owners[point]]--;
      owners[point] = NOBODY;
    }
  }
}

/* The chains that have a stone in a claim. */
static GoSet chains_in(const GoBoard *board, const DeadClaim *claim) {
  GoSet stones = {0};
  for (int i = 0; i < claim->count; i++)
    if (claim->dead[i] < board->points && board->stone[claim->dead[i]] != GO_EMPTY)
      go_chain_stones(board, claim->dead[i], &stones);
  return stones;
}

void go_settle(const Game *game, const DeadClaim claims[2], double points[2]) {
  const GoPosition *position = (const GoPosition *)game;
  const GoBoard *board = &position->board;
  GoSet claimed[2] = {chains_in(board, &claims[BLACK]), chains_in(board, &claims[WHITE])};
  GoSet dead = {0}, disputed = {0}, found = {0}, seki = {0};
  for (int point = 0; point < board->points; point++) {
    Colour owner = board->stone[point];
    if (owner != NOBODY && !go_set_add_if(&dead, point, go_set_has(&claimed[owner], point)))
      go_set_add_if(&disputed, point, go_set_has(&claimed[opponent_of(owner)], point));
  }
  if (go_set_count(&disputed, board->points) > 0) go_find_dead(board, &found);
  for (int point = 0; point < board->points; point++)
    go_set_add_if(&dead, point, go_set_has(&disputed, point) && go_set_has(&found, point));
  uint8_t owners[GO_SLOTS];
  go_count_final(position, &dead, points, owners, &seki);
}
