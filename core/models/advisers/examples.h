/* Training examples: positions from recorded games, each with the advice that a panel gave on it
 * and the move that was played there. A board is one adviser's table of values by move. */
#pragma once

#include "base/buffer.h"
#include "base/game.h"

enum { PANEL_MAX_BOARDS = 4096 };

/* A value or a weight that is less than this once it has been scaled counts as 0, so that no
 * product of them underflows. */
#define PANEL_LEAST 1e-9

/* One value on one board, as its adviser gave it: finite, and above 0. */
typedef struct {
  Move move;
  uint16_t board;
  double value;
} Opinion;

/* The same, scaled to single precision. */
typedef struct {
  Move move;
  uint16_t board;
  float value;
} Vote;

/* An example has `count` votes, at least one for each legal move, and then a total for each board.
 */
typedef struct {
  size_t first;
  uint32_t totals, count;
  Move target; /* the move to be predicted */
} Example;

/* Zeroed, it is empty. */
typedef struct {
  Buffer list;  /* Example */
  Buffer votes; /* Vote */
} Examples;

/* `legal` is in rising order, and `opinions`, which are of those moves alone, in order of board.
 * They are scaled in place. False if memory is short. */
bool examples_add(Examples *examples, const Move *legal, int legal_count, Opinion *opinions,
                  size_t count, Move target);
int examples_count(const Examples *examples);
void examples_release(Examples *examples);
