#include "games/go/tactics.h"

int go_chain_stones(const GoBoard *board, int stone, GoSet *stones) {
  int added = 0;
  for (int n = board->chain_size[board->chain[stone]]; n > 0; n--, stone = board->next[stone])
    added += go_set_add_if(stones, stone, true);
  return added;
}

static int add_empty_neighbours(const GoBoard *board, int point, GoSet *set) {
  int added = 0;
  for (int k = 0; k < 4; k++) {
    int beside = board->neighbours[point][k];
    added += go_set_add_if(set, beside, board->stone[beside] == GO_EMPTY);
  }
  return added;
}

int go_chain_liberties(const GoBoard *board, int stone, GoSet *liberties) {
  int added = 0;
  for (int n = board->chain_size[board->chain[stone]]; n > 0; n--, stone = board->next[stone])
    added += add_empty_neighbours(board, stone, liberties);
  return added;
}

int go_adjacent_chains(const GoBoard *board, int stone, Move rivals[GO_MAX_POINTS]) {
  Colour opponent = opponent_of(board->stone[stone]);
  GoSet heads = {0};
  int count = 0;
  for (int n = board->chain_size[board->chain[stone]]; n > 0; n--, stone = board->next[stone]) {
    for (int k = 0; k < 4; k++) {
      Move beside = board->neighbours[stone][k];
      if (go_set_add_if(&heads, board->chain[beside], board->stone[beside] == opponent))
        rivals[count++] = beside;
    }
  }
  return count;
}

int go_only_liberty(const GoBoard *board, int stone) {
  int head = board->chain[stone];
  if (board->pseudo_liberties[head] > 4) return GO_NOWHERE;
  for (int n = board->chain_size[head]; n > 0; n--, stone = board->next[stone]) {
    for (int k = 0; k < 4; k++) {
      int beside = board->neighbours[stone][k];
      if (board->stone[beside] == GO_EMPTY)
        return go_board_last_liberty(board, beside, stone) ? beside : GO_NOWHERE;
    }
  }
  return GO_NOWHERE;
}

int go_stones_in_atari_at(const GoBoard *board, int point, Colour victim, GoSet *stones) {
  int added = 0;
  for (int k = 0; k < 4; k++) {
    int beside = board->neighbours[point][k];
    if (board->stone[beside] == victim && go_board_last_liberty(board, point, beside))
      added += go_chain_stones(board, beside, stones);
  }
  return added;
}

/* Whether `other` is `point`, or would be in one chain with a stone played there. */
static bool joins(const GoBoard *board, int point, Colour colour, int other) {
  if (other == point) return true;
  if (board->stone[other] != colour) return false;
  for (int k = 0; k < 4; k++)
    if (board->chain[board->neighbours[point][k]] == board->chain[other]) return true;
  return false;
}

/* The liberties that a stone on `point` would gain by what it captures. */
static int liberties_freed(const GoBoard *board, int point, Colour colour) {
  GoSet captured = {0};
  if (go_stones_in_atari_at(board, point, opponent_of(colour), &captured) == 0) return 0;
  Move freed[GO_MAX_POINTS];
  int count = 0;
  for (int i = go_set_list(&captured, freed) - 1; i >= 0; i--) {
    bool adjacent = false;
    for (int k = 0; k < 4; k++)
      adjacent |= joins(board, point, colour, board->neighbours[freed[i]][k]);
    count += adjacent;
  }
  return count;
}

bool go_keeps_liberties(const GoBoard *board, int point, Colour colour, int least) {
  if ((int)board->pseudo_liberties[point] >= least) return true;
  GoSet liberties = {0};
  go_set_add_if(&liberties, point, true); /* so that the move's own point never counts as new */
  int count = add_empty_neighbours(board, point, &liberties);
  for (int k = 0; k < 4; k++) {
    int stone = board->neighbours[point][k];
    if (board->stone[stone] != colour) continue;
    for (int n = board->chain_size[board->chain[stone]]; n > 0 && count < least; n--) {
      count += add_empty_neighbours(board, stone, &liberties);
      stone = board->next[stone];
    }
  }
  return count >= least || count + liberties_freed(board, point, colour) >= least;
}

void go_liberties_after(const GoBoard *board, Colour colour, int counts[GO_MAX_POINTS]) {
  /* Each own chain's liberties are found once and stored under its head. A move's liberties are
   * then a union of those sets. */
  GoSet of_chain[GO_MAX_POINTS];
  for (int point = 0; point < board->points; point++) {
    if (board->stone[point] != colour || board->chain[point] != point) continue;
    of_chain[point] = (GoSet){0};
    go_chain_liberties(board, point, &of_chain[point]);
  }
  for (int i = 0; i < board->empty_count; i++) {
    int point = board->empties[i];
    GoSet liberties = {0};
    go_set_add_if(&liberties, point, true); /* always present, and subtracted below */
    add_empty_neighbours(board, point, &liberties);
    for (int k = 0; k < 4; k++) {
      int beside = board->neighbours[point][k];
      if (board->stone[beside] == colour)
        go_set_join(&liberties, &of_chain[board->chain[beside]], board->points);
    }
    counts[point] =
        go_set_count(&liberties, board->points) - 1 + liberties_freed(board, point, colour);
  }
}

void go_captures(const GoBoard *board, Colour colour, int counts[GO_MAX_POINTS]) {
  for (int i = 0; i < board->empty_count; i++) {
    GoSet stones = {0};
    counts[board->empties[i]] =
        go_stones_in_atari_at(board, board->empties[i], opponent_of(colour), &stones);
  }
}
