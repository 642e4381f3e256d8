/* A playout policy that keeps a seki, and kills a group that has one large eye. Each move comes
 * from the first of these rules that gives one:
 * 1. Take the vital point of a small eye space next to the opponent's last move.
 * 2. Answer the last move, as go_local_move does.
 * 3. Take a liberty in a capturing race that the last move has made closer.
 * 4. Play a random move. A self-atari of three stones or more must be a sacrifice that can kill. */
#include "games/go/heuristics.h"
#include "games/go/tactics.h"

enum { LARGEST_NAKADE = 6 };

/* Whether an opposing chain next to the chain through `stone` has an eye or many liberties. Several
 * such chains may be of different groups, which a capture would join, so then two are many. */
static bool touches_safe_chain(const GoBoard *board, int stone) {
  enum { FEW_LIBERTIES = 3 };
  Colour opponent = opponent_of(board->stone[stone]);
  Move rivals[GO_MAX_POINTS], points[GO_MAX_POINTS];
  int count = go_adjacent_chains(board, stone, rivals), few = count > 1 ? 1 : FEW_LIBERTIES;
  for (int n = 0; n < count; n++) {
    GoSet liberties = {0};
    if (go_chain_liberties(board, rivals[n], &liberties) > few) return true;
    for (int i = go_set_list(&liberties, points) - 1; i >= 0; i--)
      if (go_board_eye(board, points[i], opponent)) return true;
  }
  return false;
}

/* A throw-in of one or two stones may always be worth trying. A larger sacrifice kills only from
 * inside a group's last eye, and anywhere else it would break a seki. */
static bool is_vain_self_atari(const GoBoard *board, int point, Colour colour) {
  if (go_keeps_liberties(board, point, colour, 2)) return false;
  GoBoard after;
  go_board_copy(&after, board);
  if (go_board_play(&after, point, colour) > 0) return false;
  if (after.chain_size[after.chain[point]] <= 2) return false;
  return !go_is_nakade(&after, point) || touches_safe_chain(&after, point);
}

/* The point that decides whether the empty region around `seed` becomes one eye of `owner` or two;
 * GO_PASS if it is no such region. */
static int vital_point(const GoBoard *board, int seed, Colour owner) {
  int region[LARGEST_NAKADE] = {seed}, count = 1, vital = GO_PASS, most = 1;
  GoSet seen = {0};
  go_set_add_if(&seen, seed, true);
  for (int i = 0; i < count; i++) {
    int degree = 0;
    for (int k = 0; k < 4; k++) {
      int beside = board->neighbours[region[i]][k];
      if (board->stone[beside] == opponent_of(owner)) return GO_PASS;
      degree += board->stone[beside] == GO_EMPTY;
      if (!go_set_add_if(&seen, beside, board->stone[beside] == GO_EMPTY)) continue;
      if (count == LARGEST_NAKADE) return GO_PASS;
      region[count++] = beside;
    }
    if (degree >= most) vital = degree > most ? region[i] : GO_PASS;
    if (degree > most) most = degree;
  }
  return vital;
}

/* A chain with more pseudo-liberties than this is not worth counting for a capturing race. */
enum { MOST_IN_RACE = 4, MOST_PSEUDO_LIBERTIES = 12 };

/* If the chain through `stone` is in a capturing race, adds the liberties of each neighbour that
 * has no more than it has. */
static void add_race_moves(const GoBoard *board, int stone, GoSet *moves) {
  int head = board->chain[stone];
  if (board->chain_size[head] < 2 || board->pseudo_liberties[head] > MOST_PSEUDO_LIBERTIES) return;
  GoSet own = {0};
  int most = go_chain_liberties(board, stone, &own);
  if (most > MOST_IN_RACE) return;
  Move rivals[GO_MAX_POINTS];
  for (int n = go_adjacent_chains(board, stone, rivals) - 1; n >= 0; n--) {
    GoSet liberties = {0};
    if (board->pseudo_liberties[board->chain[rivals[n]]] <= MOST_PSEUDO_LIBERTIES &&
        go_chain_liberties(board, rivals[n], &liberties) <= most)
      go_set_join(moves, &liberties, board->points);
  }
}

/* An answer to a move that has taken a liberty in a capturing race, or GO_PASS. */
static int race_move(const GoBoard *board, Colour colour, int last, Rng *rng) {
  GoSet wanted = {0};
  Move moves[GO_MAX_POINTS];
  for (int k = 0; k < 4; k++)
    if (board->stone[board->neighbours[last][k]] == colour)
      add_race_moves(board, board->neighbours[last][k], &wanted);
  int count = 0;
  for (int i = 0, listed = go_set_list(&wanted, moves); i < listed; i++)
    if (go_playable(board, moves[i], colour) && go_keeps_liberties(board, moves[i], colour, 2))
      moves[count++] = moves[i];
  return count > 0 ? moves[rng_below(rng, count)] : GO_PASS;
}

int go_life_move(GoBoard *board, Colour colour, const GoPlayout *playout) {
  int answered = playout->last[opponent_of(colour)], point = GO_PASS;
  for (int k = 0; k < 4 && point == GO_PASS; k++)
    if (board->stone[board->neighbours[answered][k]] == GO_EMPTY)
      point = vital_point(board, board->neighbours[answered][k], opponent_of(colour));
  if (point == GO_PASS) point = go_local_move(board, colour, playout);
  if (point == GO_PASS) point = race_move(board, colour, answered, playout->rng);
  if (point == GO_PASS) point = go_draw_move(board, colour, is_vain_self_atari, playout->rng);
  return point;
}
