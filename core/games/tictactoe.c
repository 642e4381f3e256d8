/* Tic-tac-toe, on 3x3 only. A move's number is its cell's. */
#include "games/grid.h"

enum { CELLS = 9, LINE_COUNT = 8 };

static const uint8_t LINES[LINE_COUNT][3] = {{0, 1, 2}, {3, 4, 5}, {6, 7, 8}, {0, 3, 6},
                                             {1, 4, 7}, {2, 5, 8}, {0, 4, 8}, {2, 4, 6}};

/* Lines that the opponent has not blocked, by how many marks they have. */
static const Feature FEATURES[] = {{"ones", 1}, {"twos", 3}};

static int list_moves(const GridRules *rules, const GridState *state,
                      Move moves[GAME_MAX_CHOICES]) {
  (void)rules;
  int count = 0;
  for (int cell = 0; cell < CELLS; cell++)
    if (state->cells[cell] == NOBODY) moves[count++] = (Move)cell;
  return count;
}

static const char *refusal(const GridRules *rules, const GridState *state, Move move) {
  (void)rules;
  return state->cells[move] == NOBODY ? NULL : "the square is taken";
}

static int marks_on(const GridState *state, int line, Colour colour) {
  int count = 0;
  for (int i = 0; i < 3; i++) count += state->cells[LINES[line][i]] == colour;
  return count;
}

static void play(const GridRules *rules, GridState *state, Move move) {
  Colour colour = state->to_play;
  Move left[GAME_MAX_CHOICES];
  state->cells[move] = (uint8_t)colour;
  state->to_play = (uint8_t)opponent_of(colour);
  if (list_moves(rules, state, left) == 0) grid_finish(state, NOBODY);
  for (int line = 0; line < LINE_COUNT; line++)
    if (marks_on(state, line, colour) == 3) grid_finish(state, colour);
}

static bool span_of(const GridRules *rules, Move move, GridSpan *span) {
  (void)rules;
  *span = (GridSpan){GRID_OUTSIDE, move};
  return true;
}

static GameInfo info(const GridRules *rules) {
  (void)rules;
  return (GameInfo){.move_range = CELLS,
                    .symmetries = BOARD_ALL_SYMMETRIES,
                    .full_score = 1,
                    .feature_count = 2,
                    .features = FEATURES};
}

static void measure(const GridRules *rules, const GridState *state, Colour colour, int *amounts) {
  (void)rules;
  for (int line = 0; line < LINE_COUNT; line++) {
    int marks = marks_on(state, line, colour);
    if (marks + marks_on(state, line, NOBODY) == 3 && (marks == 1 || marks == 2))
      amounts[marks - 1]++;
  }
}

static const GridKind GRID = {.side = 3,
                              .moves = list_moves,
                              .refusal = refusal,
                              .play = play,
                              .span = span_of,
                              .info = info,
                              .measure = measure};

static const Option OPTIONS[] = {
    GRID_MAX_MOVES_OPTION,
    {0},
};

static int usual_max_moves(const void *given) {
  (void)given;
  return CELLS;
}

const GameKind tictactoe_kind = {
    .name = "tictactoe",
    .about = "three in a row, on 3x3",
    .options = OPTIONS,
    .usual_max_moves = usual_max_moves,
    GRID_GAME(&GRID),
};
