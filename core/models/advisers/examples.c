#include "models/advisers/examples.h"

#include <math.h>

/* The exponent of the largest scaled value; and how far below that a board is too faint to change
 * a sum in single precision. */
enum { TOP = 29, FAINT = 40 };

/* Finds where the board that starts at `first` ends, and returns its largest value's exponent. */
static int exponent_of_board(const Opinion *first, const Opinion *end, const Opinion **next) {
  double largest = 0;
  for (*next = first; *next < end && (*next)->board == first->board; ++*next)
    if ((*next)->value > largest) largest = (*next)->value;
  return ilogb(largest);
}

/* Scales values by a power of two, drops those that vanish, and returns how many are left. Faint
 * boards still count in a node that gives the others no weight. So they are scaled apart from the
 * others, to a size at which they are only just faint. */
static size_t scale_opinions(Opinion *opinions, size_t count) {
  const Opinion *end = opinions + count, *next = NULL;
  int top = -2000, faint_top = -2000; /* below any double's exponent */
  for (const Opinion *first = opinions; first < end; first = next) {
    int exponent = exponent_of_board(first, end, &next);
    if (exponent > top) top = exponent;
  }
  for (const Opinion *first = opinions; first < end; first = next) {
    int exponent = exponent_of_board(first, end, &next);
    if (exponent < top - FAINT && exponent > faint_top) faint_top = exponent;
  }
  size_t kept = 0;
  for (const Opinion *first = opinions; first < end;) {
    bool faint = exponent_of_board(first, end, &next) <= faint_top;
    for (; first < next; first++) {
      double value = ldexp(first->value, faint ? TOP - FAINT - faint_top : TOP - top);
      if (value >= PANEL_LEAST) opinions[kept++] = (Opinion){first->move, first->board, value};
    }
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
