#include "games/go/board.h"

#include <string.h>

static void mark_edge(GoBoard *board) {
  board->stone[GO_NOWHERE] = GO_EDGE;
  board->chain[GO_NOWHERE] = GO_NOWHERE;
  board->pseudo_liberties[GO_NOWHERE] = board->chain_size[GO_NOWHERE] = 0;
  for (int k = 0; k < 4; k++) board->neighbours[GO_NOWHERE][k] = GO_NOWHERE;
}

static void make_empty(GoBoard *board, int point) {
  board->stone[point] = GO_EMPTY;
  board->chain[point] = (uint16_t)point;
  board->pseudo_liberties[point] = 0;
  board->slot[point] = (uint16_t)board->empty_count;
  board->empties[board->empty_count++] = (uint16_t)point;
}

void go_board_init(GoBoard *board, int size) {
  *board = (GoBoard){.size = size, .points = size * size, .ko = GO_NOWHERE};
  mark_edge(board);
  for (int point = 0; point < board->points; point++) {
    uint16_t *beside = board->neighbours[point];
    beside[SOUTH] = (uint16_t)(point >= size ? point - size : GO_NOWHERE);
    beside[WEST] = (uint16_t)(point % size > 0 ? point - 1 : GO_NOWHERE);
    beside[EAST] = (uint16_t)(point % size < size - 1 ? point + 1 : GO_NOWHERE);
    beside[NORTH] = (uint16_t)(point + size < board->points ? point + size : GO_NOWHERE);
    make_empty(board, point);
    for (int k = 0; k < 4; k++) board->pseudo_liberties[point] += beside[k] != GO_NOWHERE;
  }
}

void go_board_copy(GoBoard *board, const GoBoard *source) {
  size_t used = ((size_t)source->points + 15) / 16 * 16;
  board->size = source->size;
  board->points = source->points;
  board->empty_count = source->empty_count;
  board->ko = source->ko;
  memcpy(board->stone, source->stone, used);
  memcpy(board->neighbours, source->neighbours, used * sizeof *board->neighbours);
  memcpy(board->chain, source->chain, used * sizeof(uint16_t));
  memcpy(board->next, source->next, used * sizeof(uint16_t));
  memcpy(board->pseudo_liberties, source->pseudo_liberties, used * sizeof(uint32_t));
  memcpy(board->chain_size, source->chain_size, used * sizeof(uint16_t));
  memcpy(board->empties, source->empties, used * sizeof(uint16_t));
  memcpy(board->slot, source->slot, used * sizeof(uint16_t));
  mark_edge(board);
}

/* Merges the chain headed by `absorbed` into the one headed by `head`. */
static void merge(GoBoard *board, int head, int absorbed) {
  for (int n = board->chain_size[absorbed], p = absorbed; n > 0; n--, p = board->next[p])
    board->chain[p] = (uint16_t)head;
  board->pseudo_liberties[head] += board->pseudo_liberties[absorbed];
  board->chain_size[head] += board->chain_size[absorbed];
  uint16_t after_head = board->next[head];
  board->next[head] = board->next[absorbed];
  board->next[absorbed] = after_head;
}

/* Merges the chain at `point` with its neighbours of the same colour, always relabelling the
 * smaller chain. */
static void merge_around(GoBoard *board, int point) {
  for (int k = 0; k < 4; k++) {
    int beside = board->neighbours[point][k];
    int own = board->chain[point], other = board->chain[beside];
    if ((board->stone[beside] != board->stone[point]) | (own == other)) continue;
    bool larger = board->chain_size[own] > board->chain_size[other];
    merge(board, larger ? own : other, larger ? other : own);
  }
}

/* Puts a stone on the board and merges its chains. Returns a mask with a bit for each opposing
 * chain that has just lost its last liberty; bit 3 is for the first neighbour, and bit 0 for the
 * last. The colours of a point's neighbours are too random to predict, so the usual move, which
 * joins at most one chain, is made without a branch on them. */
static inline unsigned put(GoBoard *board, int point, Colour colour) {
  uint16_t moved = board->empties[--board->empty_count];
  board->empties[board->slot[point]] = moved;
  board->slot[moved] = board->slot[point];

  /* `any` and `all` are the OR and the AND of the heads of the adjacent own chains. They are equal
   * exactly when there is one such chain. */
  unsigned any = 0, all = ~0U, captures = 0;
  for (int k = 0; k < 4; k++) {
    unsigned beside = board->neighbours[point][k], head = board->chain[beside];
    unsigned stone = board->stone[beside], own = -(unsigned)(stone == colour);
    unsigned pseudo_liberties = --board->pseudo_liberties[head];
    any |= head & own;
    all &= head | ~own;
    captures = 2 * captures + ((pseudo_liberties | (stone ^ opponent_of(colour))) == 0);
  }
  bool several = (any & ~all) != 0;
  unsigned joins = -(unsigned)(any == all), new_head = (any & joins) | ((unsigned)point & ~joins);

  unsigned pseudo_liberties = board->pseudo_liberties[point];
  board->stone[point] = (uint8_t)colour;
  board->chain[point] = (uint16_t)new_head;
  board->pseudo_liberties[point] = board->chain_size[point] = 0;
  board->pseudo_liberties[new_head] += pseudo_liberties;
  board->chain_size[new_head]++;
  board->next[point] = board->next[new_head];
  board->next[new_head] = (uint16_t)point;
  if (several) merge_around(board, point);
  return captures;
}

void go_board_put(GoBoard *board, int point, Colour colour) { put(board, point, colour); }

void go_board_tidy(GoBoard *board) {
  uint8_t stones[GO_SLOTS];
  int ko = board->ko;
  memcpy(stones, board->stone, (size_t)board->points);
  go_board_init(board, board->size);
  for (int point = 0; point < board->points; point++)
    if (stones[point] != GO_EMPTY) go_board_put(board, point, stones[point]);
  board->ko = ko;
}

int go_board_remove_chain(GoBoard *board, int point) {
  int count = board->chain_size[board->chain[point]];
  for (int n = count; n > 0; n--, point = board->next[point]) make_empty(board, point);
  const uint16_t *removed = go_board_removed(board, count);
  for (int i = 0; i < count; i++)
    for (int k = 0; k < 4; k++)
      board->pseudo_liberties[board->chain[board->neighbours[removed[i]][k]]]++;
  return count;
}

void go_board_lift(GoBoard *board, int point) {
  Colour colour = board->stone[point];
  uint16_t members[GO_MAX_POINTS];
  int count = go_board_remove_chain(board, point);
  memcpy(members, go_board_removed(board, count), (size_t)count * sizeof *members);
  /* go_board_remove_chain assumes that the chain had no liberties. This chain may have had some, so
   * the pseudo-liberties of the emptied points are counted again. */
  for (int i = 0; i < count; i++) {
    board->pseudo_liberties[members[i]] = 0;
    for (int k = 0; k < 4; k++)
      board->pseudo_liberties[members[i]] +=
          board->stone[board->neighbours[members[i]][k]] == GO_EMPTY;
  }
  for (int i = 0; i < count; i++)
    if (members[i] != point) go_board_put(board, members[i], colour);
}

int go_board_play(GoBoard *board, int point, Colour colour) {
  unsigned captures = put(board, point, colour);
  board->ko = GO_NOWHERE;
  if (!captures) return 0;

  int captured = 0;
  for (; captures; captures &= captures - 1)
    captured += go_board_remove_chain(board, board->neighbours[point][3 - __builtin_ctz(captures)]);
  int head = board->chain[point];
  bool ko = (captured == 1) & (board->chain_size[head] == 1) & (board->pseudo_liberties[head] == 1);
  board->ko = ko ? *go_board_removed(board, 1) : GO_NOWHERE;
  return captured;
}

bool go_board_eye(const GoBoard *board, int point, Colour colour) {
  if (board->pseudo_liberties[point] > 0) return false;
  const uint16_t *beside = board->neighbours[point];
  int on_edge = 0, enemies = 0;
  for (int k = 0; k < 4; k++) {
    on_edge |= beside[k] == GO_NOWHERE;
    enemies |= board->stone[beside[k]] == opponent_of(colour);
  }
  if (enemies) return false;
  for (int row = SOUTH; row <= NORTH; row += NORTH - SOUTH)
    for (int side = WEST; side <= EAST; side++)
      enemies += board->stone[board->neighbours[beside[row]][side]] == opponent_of(colour);
  return enemies + on_edge < 2;
}
