/* Stones, chains and captures: the part of Go that needs no history.
 *
 * A GoBoard is a plain value that owns no memory. Any number of threads may read one at once.
 *
 * Points are numbered from A1 along the rows. GO_NOWHERE stands for everything off the board, and
 * has a slot of its own in every array so that the edge needs no special case.
 *
 * Invariants:
 * - chain[p] is the head of p's chain, and `next` links the chain's stones in a ring.
 * - An empty point is its own head, as if it were a chain of one.
 * - pseudo_liberties[head] counts the pairs of a member and an adjacent empty point, so a liberty
 *   counts once for each member that touches it. The count is zero exactly when the chain has no
 *   liberty, and a move updates it without a search.
 * - empties[0 .. empty_count) lists the empty points in no useful order, and slot[p] is p's index
 *   in that list. The rest of `empties` holds valid points too, so that vector code may read past
 *   the end of the list. */
#pragma once

#include "base/game.h"

/* The order of a point's neighbours. */
enum { SOUTH, WEST, EAST, NORTH };

enum {
  GO_MIN_SIZE = 2,
  GO_MAX_SIZE = 25,
  GO_MAX_POINTS = GO_MAX_SIZE * GO_MAX_SIZE,
  GO_NOWHERE = GO_MAX_POINTS,
  GO_PASS = GO_NOWHERE,
  GO_SLOTS = 640,
};

/* What stone[] holds besides BLACK and WHITE. */
enum { GO_EMPTY = NOBODY, GO_EDGE };

typedef struct {
  int size, points, empty_count;
  int ko; /* where the last move's opponent may not retake at once, or GO_NOWHERE */
  uint8_t stone[GO_SLOTS];
  uint16_t neighbours[GO_SLOTS][4];
  uint16_t chain[GO_SLOTS], next[GO_SLOTS];
  uint32_t pseudo_liberties[GO_SLOTS];
  uint16_t chain_size[GO_SLOTS]; /* valid only at the head of a chain of stones */
  uint16_t empties[GO_SLOTS], slot[GO_SLOTS];
} GoBoard;

void go_board_init(GoBoard *board, int size);

/* Copies only the part of each array that the board's size uses. */
void go_board_copy(GoBoard *board, const GoBoard *source);

/* Rebuilds the chains and the list of empty points in board order, so that random play depends on
 * the stones alone and not on the order of past moves. */
void go_board_tidy(GoBoard *board);

/* Puts a stone on an empty point, capturing nothing. */
void go_board_put(GoBoard *board, int point, Colour colour);

/* Takes one stone off; what remains of its chain may fall into pieces. */
void go_board_lift(GoBoard *board, int point);

/* Plays on an empty point, sets `ko`, and returns how many opposing stones were captured. A chain
 * that the move leaves without liberties stays, for the caller to remove if its rules allow. */
int go_board_play(GoBoard *board, int point, Colour colour);

/* Removes a chain that has no liberties, and returns its size. */
int go_board_remove_chain(GoBoard *board, int point);

/* The `count` points that were emptied most recently. The list is valid until the board next
 * changes. */
static inline const uint16_t *go_board_removed(const GoBoard *board, int count) {
  return board->empties + board->empty_count - count;
}

/* Whether the empty `point` is the only liberty of the chain at `stone`, which it touches. */
static inline bool go_board_last_liberty(const GoBoard *board, int point, int stone) {
  int head = board->chain[stone], contacts = 0;
  for (int k = 0; k < 4; k++) contacts += board->chain[board->neighbours[point][k]] == head;
  return (int)board->pseudo_liberties[head] == contacts;
}

/* Whether a stone on the empty `point` would capture nothing and have no liberty. */
static inline bool go_board_suicide(const GoBoard *board, int point, Colour colour) {
  if (board->pseudo_liberties[point] > 0) return false;
  int lives = 0;
  for (int k = 0; k < 4; k++) {
    int beside = board->neighbours[point][k];
    /* The stone lives by joining a chain that has another liberty, or by capturing a chain that has
     * none. The XOR picks the colour to look for, without a branch. */
    lives |= board->stone[beside] == (colour ^ go_board_last_liberty(board, point, beside));
  }
  return !lives;
}

/* Whether the empty `point` is an eye of `colour`: all its neighbours are stones of that colour,
 * and at most one opposing stone is on its diagonals, or none if the point is on the edge. */
bool go_board_eye(const GoBoard *board, int point, Colour colour);
