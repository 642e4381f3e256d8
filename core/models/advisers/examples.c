#include "models/advisers/examples.h"

#include <math.h>

/* Scales values by the power of two that brings the largest to about 2^29, drops those that vanish,
 * and returns how many are left. */
static size_t scale_opinions(Opinion *opinions, size_t count) {
  double largest = 0;
  for (size_t i = 0; i < count; i++)
    if (opinions[i].value > largest) largest = opinions[i].value;
  int exponent = 29 - ilogb(largest);
  size_t kept = 0;
  for (size_t i = 0; i < count; i++) {
    opinions[i].value = ldexp(opinions[i].value, exponent);
    if (opinions[i].value >= PANEL_LEAST) opinions[kept++] = opinions[i];
  }
  return kept;
}

/* The votes of a board arrive in any order, so totals are summed in order of move, to fix their
 * bits. */
static uint32_t add_totals(Vote *totals, const Opinion *opinions, size_t count, const Vote *by_move,
                           size_t sorted) {
  uint16_t place[PANEL_MAX_BOARDS];
  uint32_t boards = 0;
  for (size_t i = 0; i < count; i++) {
    if (i > 0 && opinions[i].board == opinions[i - 1].board) continue;
    place[opinions[i].board] = (uint16_t)boards;
    totals[boards++] = (Vote){.board = opinions[i].board};
  }
  for (size_t i = 0; i < sorted && boards > 0; i++)
    if (by_move[i].value > 0) totals[place[by_move[i].board]].value += by_move[i].value;
  return boards;
}

bool examples_add(Examples *examples, const Move *legal, int legal_count, Opinion *opinions,
                  size_t count, Move target) {
  if (count > 0) count = scale_opinions(opinions, count);
  Vote *by_move =
      buffer_reserve(&examples->votes, (2 * count + (size_t)legal_count) * sizeof(Vote));
  if (!by_move || !buffer_reserve(&examples->list, sizeof(Example))) return false;
  uint32_t next[GAME_MAX_CHOICES] = {0}, sorted = 0;
  for (size_t i = 0; i < count; i++) next[opinions[i].move]++;
  for (int i = 0; i < legal_count; i++) {
    uint32_t own = next[legal[i]];
    by_move[sorted] = (Vote){.move = legal[i]};
    next[legal[i]] = sorted;
    sorted += own ? own : 1;
  }
  for (size_t i = 0; i < count; i++)
    by_move[next[opinions[i].move]++] =
        (Vote){opinions[i].move, opinions[i].board, (float)opinions[i].value};
  Example example = {
      .first = examples->votes.length / sizeof(Vote), .count = sorted, .target = target};
  example.totals = add_totals(by_move + sorted, opinions, count, by_move, sorted);
  examples->votes.length += (sorted + example.totals) * sizeof(Vote);
  return buffer_append(&examples->list, &example, sizeof example);
}

int examples_count(const Examples *examples) {
  return (int)(examples->list.length / sizeof(Example));
}

void examples_release(Examples *examples) {
  buffer_release(&examples->list);
  buffer_release(&examples->votes);
}
