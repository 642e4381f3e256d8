/* Positions from recorded games, each with the advice that a panel gave on it. */
#pragma once

#include "base/buffer.h"
#include "base/game.h"

enum { PANEL_MAX_BOARDS = 4096 };

/* One value on one board. */
typedef struct {
  Move move;
  uint16_t board;
  float value;
} Vote;

/* A lesson has `count` votes, at least one for each legal move, and then a total for each board. */
typedef struct {
  size_t first;
  uint32_t totals, count;
  Move answer;
} Lesson;

/* Zeroed, it is empty. */
typedef struct {
  Buffer lessons, votes;
} Lessons;

/* `legal` is in rising order, and `votes`, which are for those moves alone, in order of board.
 * False if memory is short. */
bool lessons_add(Lessons *lessons, const Move *legal, int legal_count, const Vote *votes,
                 size_t count, Move answer);
int lessons_count(const Lessons *lessons);
void lessons_release(Lessons *lessons);
