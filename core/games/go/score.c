#include "games/go/score.h"

#include <string.h>

enum { VISITED = GO_EDGE + 1 };

/* Flood-fills the empty region around `seed`, and gives its points their owner. The fill has no
 * branch on what a neighbour holds: every neighbour is written to the queue, but only a new empty
 * point lengthens it. */
static void fill_region(const GoBoard *board, int seed, uint8_t *marks, uint8_t *owners) {
  /* Indexed by which colours the region touches, a bit each. */
  static const uint8_t owner_by_contact[4] = {NOBODY, BLACK, WHITE, NOBODY};
  uint16_t region[GO_SLOTS];
  unsigned touches = 0;
  int count = 1;
  region[0] = (uint16_t)seed;
  marks[seed] = VISITED;
  for (int i = 0; i < count; i++) {
    for (int k = 0; k < 4; k++) {
      uint16_t beside = board->neighbours[region[i]][k];
      int fresh = marks[beside] == GO_EMPTY;
      touches |= 1U << marks[beside];
      marks[beside] += (uint8_t)(fresh * (VISITED - GO_EMPTY));
      region[count] = beside;
      count += fresh;
    }
  }
  for (int i = 0; i < count; i++) owners[region[i]] = owner_by_contact[touches & 3];
}

void go_owners(const GoBoard *board, uint8_t owners[GO_SLOTS]) {
  uint8_t marks[GO_SLOTS];
  memcpy(marks, board->stone, (size_t)board->points);
  memcpy(owners, board->stone, (size_t)board->points);
  marks[GO_NOWHERE] = GO_EDGE;
  for (int i = 0; i < board->empty_count; i++)
    if (marks[board->empties[i]] == GO_EMPTY) fill_region(board, board->empties[i], marks, owners);
}

GoCount go_count(const GoBoard *board) {
  uint8_t owners[GO_SLOTS];
  go_owners(board, owners);
  int whites = 0, territory[3] = {0};
  for (int point = 0; point < board->points; point++) whites += board->stone[point] == WHITE;
  for (int i = 0; i < board->empty_count; i++) territory[owners[board->empties[i]]]++;
  return (GoCount){.stones = {board->points - board->empty_count - whites, whites},
                   .territory = {territory[BLACK], territory[WHITE]}};
}
