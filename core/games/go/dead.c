#include "games/go/dead.h"

#include "games/go/playout.h"
#include "games/go/score.h"
#include "games/go/tactics.h"

void go_estimate_dead(const GoBoard *board, int playouts, GoSet *dead) {
  GoBoard start, end;
  go_board_copy(&start, board);
  go_board_tidy(&start);
  start.ko = GO_NOWHERE;

  int lost[GO_SLOTS] = {0}; /* for each chain's head, its stones lost over all playouts */
  Rng rng = rng_seeded(0);
  for (int i = 0; i < playouts; i++) {
    uint8_t owners[GO_SLOTS];
    go_board_copy(&end, &start);
    go_careful_playout(&end, (Colour)(i % 2), GO_PLAYOUT_SPAN * board->points, &rng);
    go_owners(&end, owners);
    for (int point = 0; point < board->points; point++)
      lost[start.chain[point]] += owners[point] == opponent_of(start.stone[point]);
  }
  for (int point = 0; point < board->points; point++) {
    int head = start.chain[point];
    go_set_add_if(dead, point,
                  start.stone[point] != GO_EMPTY &&
                      2 * lost[head] > playouts * start.chain_size[head]);
  }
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

void go_settle(const GoPosition *position, const DeadClaim claims[2], double points[2]) {
  const GoBoard *board = &position->board;
  GoSet likely = {0}, dead = {0};
  go_estimate_dead(board, GO_DEAD_PLAYOUTS, &likely);
  for (Colour colour = BLACK; colour <= WHITE; colour++) {
    for (int i = 0; i < claims[colour].count; i++) {
      int point = claims[colour].dead[i];
      if (point >= board->points || board->stone[point] == GO_EMPTY) continue;
      if (board->stone[point] == colour || go_set_has(&likely, point))
        go_chain_stones(board, point, &dead);
    }
  }
  GoBoard cleared;
  go_score_without(position, &dead, &cleared, points);
}
