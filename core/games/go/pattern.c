#include "games/go/pattern.h"

#include <string.h>

/* GO_PATTERN_REACH bits of padding follow each row, and MARGIN words of padding come before and
 * after the board. Padding counts as off the board, so no cell of a pattern can fall outside a
 * plane or wrap round to another row. */
enum {
  MARGIN = 2,
  MAX_WORDS = (GO_MAX_SIZE * (GO_MAX_SIZE + GO_PATTERN_REACH) + 63) / 64 + 2 * MARGIN + 1,
};

typedef struct {
  int stride, words;
  uint64_t bits[GO_CELL_KINDS][MAX_WORDS];
} Planes;

static void fill_planes(Planes *planes, const GoBoard *board, Colour colour) {
  planes->stride = board->size + GO_PATTERN_REACH;
  planes->words = (board->size * planes->stride + 63) / 64;
  uint64_t holding[3][MAX_WORDS] = {0};
  for (int y = 0; y < board->size; y++) {
    for (int x = 0; x < board->size; x++) {
      int bit = 64 * MARGIN + y * planes->stride + x;
      holding[board->stone[y * board->size + x]][bit >> 6] |= UINT64_C(1) << (bit & 63);
    }
  }
  for (int w = 0; w <= planes->words + 2 * MARGIN; w++) {
    uint64_t own = holding[colour][w], opposing = holding[opponent_of(colour)][w];
    uint64_t empty = holding[GO_EMPTY][w], off_board = ~(own | opposing | empty);
    for (int kind = 0; kind < GO_CELL_KINDS; kind++)
      planes->bits[kind][w] = (kind & GO_CELL_OWN ? own : 0) | (kind & GO_CELL_EMPTY ? empty : 0) |
                              (kind & GO_CELL_OPPOSING ? opposing : 0) |
                              (kind & GO_CELL_OFF_BOARD ? off_board : 0);
  }
}

/* The members of `points` that match the pattern. `points` is a subset of one word of the
 * planes. */
static uint64_t match_word(const Planes *planes, int word, uint64_t points,
                           const GoPattern *pattern) {
  for (int c = 0; c < pattern->count && points; c++) {
    GoCell cell = pattern->cells[c];
    int bit = 64 * (MARGIN + word) + cell.dy * planes->stride + cell.dx;
    const uint64_t *plane = planes->bits[cell.allowed] + (bit >> 6);
    points &= plane[0] >> (bit & 63) | plane[1] << 1 << (63 - (bit & 63));
  }
  return points;
}

void go_match_patterns(const GoBoard *board, Colour colour, const GoPattern *patterns, size_t count,
                       int labels[GO_MAX_POINTS]) {
  Planes planes = {0};
  fill_planes(&planes, board, colour);
  memset(labels, 0, (size_t)board->points * sizeof *labels);
  for (int word = 0; word < planes.words; word++) {
    uint64_t unmatched = planes.bits[GO_CELL_EMPTY][MARGIN + word];
    for (size_t i = 0; i < count && unmatched; i++) {
      uint64_t matched = match_word(&planes, word, unmatched, &patterns[i]);
      for (unmatched &= ~matched; matched; matched &= matched - 1) {
        int bit = 64 * word + __builtin_ctzll(matched);
        labels[bit / planes.stride * board->size + bit % planes.stride] = patterns[i].label;
      }
    }
  }
}
