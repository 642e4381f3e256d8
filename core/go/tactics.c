#include "go/tactics.h"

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

int go_doomed_stones(const GoBoard *board, int point, Colour victim, GoSet *stones) {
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

int go_liberties_after(const GoBoard *board, int point, Colour colour) {
  if (board->breaths[point] == 4) return 4;
  GoSet liberties = {0}, captured = {0};
  go_set_add_if(&liberties, point, true); /* so that it is never counted */
  int count = add_empty_neighbours(board, point, &liberties);
  for (int k = 0; k < 4; k++)
    if (board->stone[board->neighbours[point][k]] == colour)
      count += go_chain_liberties(board, board->neighbours[point][k], &liberties);
  if (go_doomed_stones(board, point, opponent_of(colour), &captured) == 0) return count;

  Move freed[GO_MAX_POINTS];
  for (int i = go_set_list(&captured, freed) - 1; i >= 0; i--) {
    bool adjacent = false;
    for (int k = 0; k < 4; k++)
      adjacent |= joins(board, point, colour, board->neighbours[freed[i]][k]);
    count += adjacent;
  }
  return count;
}
