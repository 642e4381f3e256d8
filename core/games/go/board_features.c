/* Go as a model that convolves the board sees it. */
#include "base/board_features.h"

#include "games/go/features/features.h"
#include "games/go/game.h"

/* The first number of each group of features. */
enum {
  CODES = 0,              /* what is on a point */
  LINES = POINT_CODES,    /* a point's distance from the edge, up to 3 */
  LAST_MOVES = LINES + 4, /* the opponent's last move, and then the mover's */
  KO = LAST_MOVES + 2,    /* the point that may not be retaken */
  CANDIDATE,              /* a move is possible here */
  OPPONENT_PASSED,        /* everywhere */
  MOVE_VALUES,            /* FEATURE_VALUES for each move feature, and then phase and lead */
  ALL_FEATURES = MOVE_VALUES + FEATURE_COUNT * FEATURE_VALUES,
};

_Static_assert(GO_MAX_POINTS *(MOVE_FEATURES + 3) + 8 <= BOARD_MAX_ENTRIES, "a board must fit");

const BoardLayout go_board_layout = {
    .features = ALL_FEATURES, .cell_moves = 1, .other_moves = 1, .symmetries = 8};

/* Writes the entry in any case, and keeps it if it is wanted, so that there is no branch. */
static inline void add_if(BoardFeatures *out, int *count, int cell, int feature, bool wanted) {
  out->entries[*count].cell = (uint16_t)cell;
  out->entries[*count].feature = (uint16_t)feature;
  *count += wanted;
}

static int least(int a, int b) { return a < b ? a : b; }

void go_board_features(const Game *game, BoardFeatures *out) {
  const GoPosition *position = (const GoPosition *)game;
  const GoBoard *board = &position->board;
  const GoStatus *status = &position->status;
  double komi = go_komi_by_area(position);
  GoFeatures found;
  go_extract_features(&(GoView){board, status->to_play, status->last, (int)komi, SENSE_ALL, false},
                      &found);

  int size = board->size, count = 0;
  const uint8_t *codes = found.codes + (ptrdiff_t)FEATURES_REACH * (found.stride + 1);
  for (int y = 0; y < size; y++) {
    for (int x = 0; x < size; x++) {
      int line = least(least(x, size - 1 - x), least(y, size - 1 - y));
      int code = codes[y * found.stride + x];
      add_if(out, &count, y * size + x, CODES + code, code != CODE_OPEN);
      add_if(out, &count, y * size + x, LINES + least(line, 3), line < 3);
    }
  }
  for (int n = 0; n < found.count; n++) {
    int point = found.candidates[n].point, slot = found.candidates[n].slot;
    add_if(out, &count, point, CANDIDATE, true);
    for (int i = 0; i < MOVE_FEATURES; i++)
      add_if(out, &count, point, MOVE_VALUES + i * FEATURE_VALUES + found.values[i][slot],
             found.values[i][slot] != 0);
  }
  for (int side = 0; side < 2; side++) {
    Move last = status->last[opponent_of(status->to_play) ^ side];
    add_if(out, &count, last, LAST_MOVES + side, last != GO_PASS);
  }
  add_if(out, &count, board->ko, KO, board->ko != GO_NOWHERE);
  add_if(out, &count, BOARD_EVERYWHERE, OPPONENT_PASSED, status->passes > 0);
  add_if(out, &count, BOARD_EVERYWHERE, MOVE_VALUES + FEATURE_PHASE * FEATURE_VALUES + found.phase,
         true);
  add_if(out, &count, BOARD_EVERYWHERE, MOVE_VALUES + FEATURE_LEAD * FEATURE_VALUES + found.lead,
         true);
  out->count = count;
  out->columns = out->rows = size;

  /* The numbers are the komi, and what a pass would do: whether it ends the game, and who wins. */
  out->bonus = (float)(status->to_play == WHITE ? komi : -komi);
  float scaled = out->bonus / (float)size;
  out->numbers[0] = scaled < -3 ? -3 : scaled > 3 ? 3 : scaled;
  out->numbers[1] = out->numbers[2] = out->numbers[3] = 0;
  if (status->passes == 0) return;
  double points[2];
  go_score(&position->rules, board, status->prisoners, points);
  out->numbers[1] = leader_of(points) == status->to_play;
  out->numbers[2] = leader_of(points) == opponent_of(status->to_play);
}
