/* Clobber (Albert, Grossman and Nowakowski, 2001). The board starts as a full checkerboard, with
 * Black on A1. A stone moves onto an opposing neighbour and removes it; who cannot move loses.
 *
 * A move's number is four times its stone's cell, plus its direction.
 */
#include "games/grid.h"

enum { DIRECTIONS = 4 };

/* Stones that can move now, and stones that never will, having no neighbour at all. */
enum { MOBILE, NOT_STRANDED };
static const Feature FEATURES[] = {[MOBILE] = {"mobile", 2}, [NOT_STRANDED] = {"not_stranded", 1}};

static int beside(const GridRules *rules, int x, int y, int direction) {
  static const int8_t dx[DIRECTIONS] = {0, -1, 1, 0}, dy[DIRECTIONS] = {-1, 0, 0, 1};
  return grid_cell(rules, x + dx[direction], y + dy[direction]);
}

static bool span_of(const GridRules *rules, Move move, GridSpan *span) {
  int from = move / DIRECTIONS;
  *span =
      (GridSpan){from, beside(rules, from % rules->width, from / rules->width, move % DIRECTIONS)};
  return span->to != GRID_OUTSIDE;
}

/* A bit for each direction in which the cell has a stone of `colour` next to it. */
static unsigned neighbours(const GridRules *rules, const GridState *state, int x, int y,
                           Colour colour) {
  unsigned found = 0;
  for (int direction = 0; direction < DIRECTIONS; direction++) {
    int cell = beside(rules, x, y, direction);
    found |= (unsigned)(cell != GRID_OUTSIDE && state->cells[cell] == colour) << direction;
  }
  return found;
}

/* Stops once it has `enough`. */
static int find_moves(const GridRules *rules, const GridState *state, Move *moves, int enough) {
  int count = 0;
  for (int y = 0, cell = 0; y < rules->height; y++) {
    for (int x = 0; x < rules->width && count < enough; x++, cell++) {
      if (state->cells[cell] != state->to_play) continue;
      unsigned prey = neighbours(rules, state, x, y, opponent_of(state->to_play));
      for (; prey; prey &= prey - 1)
        moves[count++] = (Move)(DIRECTIONS * cell + __builtin_ctz(prey));
    }
  }
  return count;
}

static int list_moves(const GridRules *rules, const GridState *state,
                      Move moves[GAME_MAX_CHOICES]) {
  return find_moves(rules, state, moves, GAME_MAX_CHOICES);
}

static void finish_if_stuck(const GridRules *rules, GridState *state) {
  Move moves[DIRECTIONS];
  if (find_moves(rules, state, moves, 1) == 0) grid_finish(state, opponent_of(state->to_play));
}

static void set_up(const GridRules *rules, GridState *state) {
  for (int y = 0; y < rules->height; y++)
    for (int x = 0; x < rules->width; x++) state->cells[y * rules->width + x] = (x + y) % 2;
  finish_if_stuck(rules, state);
}

static const char *refusal(const GridRules *rules, const GridState *state, Move move) {
  GridSpan span;
  if (!span_of(rules, move, &span)) return "the move leaves the board";
  if (state->cells[span.from] != state->to_play) return "the side to play has no stone there";
  if (state->cells[span.to] != opponent_of(state->to_play))
    return "a stone must land on an opposing one";
  return NULL;
}

static void play(const GridRules *rules, GridState *state, Move move) {
  GridSpan span;
  span_of(rules, move, &span);
  state->cells[span.from] = NOBODY;
  state->cells[span.to] = state->to_play;
  state->to_play = (uint8_t)opponent_of(state->to_play);
  finish_if_stuck(rules, state);
}

static GameInfo info(const GridRules *rules) {
  return (GameInfo){.move_range = DIRECTIONS * rules->width * rules->height,
                    .symmetries = rules->width == rules->height ? BOARD_ALL_SYMMETRIES
                                                                : BOARD_RECTANGLE_SYMMETRIES,
                    .full_score = 1,
                    .feature_count = 2,
                    .features = FEATURES};
}

static void measure(const GridRules *rules, const GridState *state, Colour colour, int *amounts) {
  for (int y = 0; y < rules->height; y++) {
    for (int x = 0; x < rules->width; x++) {
      if (state->cells[y * rules->width + x] != colour) continue;
      bool mobile = neighbours(rules, state, x, y, opponent_of(colour));
      amounts[MOBILE] += mobile;
      amounts[NOT_STRANDED] += mobile || neighbours(rules, state, x, y, colour);
    }
  }
}

static const GridKind GRID = {.set_up = set_up,
                              .moves = list_moves,
                              .refusal = refusal,
                              .play = play,
                              .span = span_of,
                              .info = info,
                              .measure = measure};

static const Option OPTIONS[] = {
    {"rows", offsetof(GridRules, height), OPTION_INTEGER, 5, 1, GRID_MAX_SIDE,
     .help = "of the board"},
    {"cols", offsetof(GridRules, width), OPTION_INTEGER, 6, 1, GRID_MAX_SIDE,
     .help = "of the board"},
    GRID_MAX_MOVES_OPTION,
    {0},
};

static int usual_max_moves(const void *given) {
  const GridRules *rules = given;
  return rules->width * rules->height;
}

const GameKind clobber_kind = {
    .name = "clobber",
    .about = "take an opposing neighbour; who cannot move loses",
    .options = OPTIONS,
    .usual_max_moves = usual_max_moves,
    GRID_GAME(&GRID),
};
