#include "net/lessons.h"

/* The order of votes within a board is the caller's accident, so totals are summed by move. */
static uint32_t add_totals(Vote *totals, const Vote *votes, size_t count, const Vote *by_move,
                           size_t sorted) {
  uint16_t place[PANEL_MAX_BOARDS];
  uint32_t boards = 0;
  for (size_t i = 0; i < count; i++) {
    if (i > 0 && votes[i].board == votes[i - 1].board) continue;
    place[votes[i].board] = (uint16_t)boards;
    totals[boards++] = (Vote){.board = votes[i].board};
  }
  for (size_t i = 0; i < sorted && boards > 0; i++)
    if (by_move[i].value > 0) totals[place[by_move[i].board]].value += by_move[i].value;
  return boards;
}

bool lessons_add(Lessons *lessons, const Move *legal, int legal_count, const Vote *votes,
                 size_t count, Move answer) {
  Vote *by_move = buffer_reserve(&lessons->votes, (2 * count + (size_t)legal_count) * sizeof(Vote));
  if (!by_move || !buffer_reserve(&lessons->lessons, sizeof(Lesson))) return false;
  uint32_t next[GAME_MAX_CHOICES] = {0}, sorted = 0;
  for (size_t i = 0; i < count; i++) next[votes[i].move]++;
  for (int i = 0; i < legal_count; i++) {
    uint32_t own = next[legal[i]];
    by_move[sorted] = (Vote){.move = legal[i]};
    next[legal[i]] = sorted;
    sorted += own ? own : 1;
  }
  for (size_t i = 0; i < count; i++) by_move[next[votes[i].move]++] = votes[i];
  Lesson lesson = {
      .first = lessons->votes.length / sizeof(Vote), .count = sorted, .answer = answer};
  lesson.totals = add_totals(by_move + sorted, votes, count, by_move, sorted);
  lessons->votes.length += (sorted + lesson.totals) * sizeof(Vote);
  return buffer_append(&lessons->lessons, &lesson, sizeof lesson);
}

int lessons_count(const Lessons *lessons) {
  return (int)(lessons->lessons.length / sizeof(Lesson));
}

void lessons_release(Lessons *lessons) {
  buffer_release(&lessons->lessons);
  buffer_release(&lessons->votes);
}
