/* Kolibrat, Thomas Bolander's race of pieces, on at least 2x2. Black owns row 1 and moves up; it is
 * the side that Lindberg (2007) calls Red.
 *
 * Each cell has `height + 5` move numbers: one for each row of its column, to attack or jump there,
 * with its own row meaning an insertion; then the four diagonal steps; then leaving the board.
 */
#include "games/grid.h"

enum { DIAGONALS = 4, MOST_FROM_A_CELL = 4 };

/* Lindberg 2007, 3.4.3, in his order. */
enum { HOME, ADVANCE, MIDDLE, EXPOSED, LINE, MOVES, POINTS, TURN, INSERT, FAR, MAJORITY, FEATURES };

/* The weights are what experiments/anneal_kolibrat.lua finds with seed 1, rounded. */
static const Feature FEATURE_LIST[FEATURES] = {
    [HOME] = {"home", 17},        [ADVANCE] = {"advance", 656},   [MIDDLE] = {"middle", 433},
    [EXPOSED] = {"exposed", 439}, [LINE] = {"line", 448},         [MOVES] = {"moves", 20},
    [POINTS] = {"points", 972},   [TURN] = {"turn", 19},          [INSERT] = {"insert", 592},
    [FAR] = {"far", 36},          [MAJORITY] = {"majority", 363},
};

static int moves_per_cell(const GridRules *rules) { return rules->height + DIAGONALS + 1; }

static int forward(Colour colour) { return colour == BLACK ? 1 : -1; }

/* How many rows a piece on row `y` has come. */
static int progress(const GridRules *rules, Colour colour, int y) {
  return colour == BLACK ? y : rules->height - 1 - y;
}

static int pieces_out(const GridRules *rules, const GridState *state, Colour colour) {
  int count = 0;
  for (int cell = 0; cell < rules->width * rules->height; cell++)
    count += state->cells[cell] == colour;
  return count;
}

static bool holds(const GridRules *rules, const GridState *state, int x, int y, Colour colour) {
  int cell = grid_cell(rules, x, y);
  return cell != GRID_OUTSIDE && state->cells[cell] == colour;
}

static bool span_of(const GridRules *rules, Move move, GridSpan *span) {
  int cell = move / moves_per_cell(rules), code = move % moves_per_cell(rules);
  int x = cell % rules->width, y = cell / rules->width, diagonal = code - rules->height;
  *span = (GridSpan){cell, GRID_OUTSIDE};
  if (diagonal == DIAGONALS) return true;
  if (code == y) span->from = GRID_OUTSIDE;
  span->to = diagonal < 0 ? grid_cell(rules, x, code)
                          : grid_cell(rules, x + diagonal % 2 * 2 - 1, y + diagonal / 2 * 2 - 1);
  return span->to != GRID_OUTSIDE;
}

/* The moves of `colour`'s piece on one cell. */
static int piece_moves(const GridRules *rules, const GridState *state, Colour colour, int x, int y,
                       Move moves[MOST_FROM_A_CELL]) {
  int first = (y * rules->width + x) * moves_per_cell(rules), count = 0;
  int ahead = y + forward(colour), beyond = ahead;
  while (holds(rules, state, x, beyond, opponent_of(colour))) beyond += forward(colour);

  bool jumps = beyond != ahead && holds(rules, state, x, beyond, NOBODY);
  if (jumps && colour == WHITE) moves[count++] = (Move)(first + beyond);
  if (beyond != ahead) moves[count++] = (Move)(first + ahead);
  if (jumps && colour == BLACK) moves[count++] = (Move)(first + beyond);
  for (int right = 0; right < 2; right++)
    if (holds(rules, state, x + 2 * right - 1, ahead, NOBODY))
      moves[count++] = (Move)(first + rules->height + 2 * (colour == BLACK) + right);
  if (beyond < 0 || beyond >= rules->height)
    moves[count++] = (Move)(first + rules->height + DIAGONALS);
  return count;
}

/* The moves that `colour` would have if it were to play. Stops once it has `enough`. */
static int find_moves(const GridRules *rules, const GridState *state, Colour colour, Move *moves,
                      int enough) {
  bool spare = pieces_out(rules, state, colour) < rules->pieces;
  int count = 0;
  for (int y = 0, cell = 0; y < rules->height; y++) {
    for (int x = 0; x < rules->width && count < enough; x++, cell++) {
      if (state->cells[cell] == colour)
        count += piece_moves(rules, state, colour, x, y, moves + count);
      else if (spare && state->cells[cell] == NOBODY && progress(rules, colour, y) == 0)
        moves[count++] = (Move)(cell * moves_per_cell(rules) + y);
    }
  }
  return count;
}

static int list_moves(const GridRules *rules, const GridState *state,
                      Move moves[GAME_MAX_CHOICES]) {
  return find_moves(rules, state, state->to_play, moves, GAME_MAX_CHOICES);
}

static const char *refusal(const GridRules *rules, const GridState *state, Move move) {
  GridSpan span;
  Colour colour = state->to_play;
  if (!span_of(rules, move, &span)) return "the step leaves the board";
  if (span.from == GRID_OUTSIDE) {
    if (progress(rules, colour, span.to / rules->width) != 0)
      return "a piece comes in on its own side's row";
    if (state->cells[span.to] != NOBODY) return "the square is taken";
    return pieces_out(rules, state, colour) < rules->pieces ? NULL : "no piece is spare";
  }
  if (state->cells[span.from] != colour) return "the side to play has no piece there";
  Move moves[MOST_FROM_A_CELL];
  int x = span.from % rules->width, y = span.from / rules->width;
  for (int i = piece_moves(rules, state, colour, x, y, moves) - 1; i >= 0; i--)
    if (moves[i] == move) return NULL;
  return "that piece cannot step, attack or jump there";
}

static bool can_move(const GridRules *rules, const GridState *state, Colour colour) {
  Move moves[MOST_FROM_A_CELL];
  return find_moves(rules, state, colour, moves, 1) > 0;
}

static void play(const GridRules *rules, GridState *state, Move move) {
  GridSpan span;
  Colour colour = state->to_play, opponent = opponent_of(colour);
  span_of(rules, move, &span);
  if (span.from != GRID_OUTSIDE) state->cells[span.from] = NOBODY;
  if (span.to != GRID_OUTSIDE)
    state->cells[span.to] = (uint8_t)colour;
  else
    state->points[colour]++;

  state->to_play = (uint8_t)opponent;
  if (state->points[colour] == rules->goals)
    grid_finish(state, colour);
  else if (can_move(rules, state, opponent))
    return;
  else if (can_move(rules, state, colour))
    state->to_play = (uint8_t)colour;
  else
    grid_finish(state, opponent);
}

static GameInfo info(const GridRules *rules) {
  return (GameInfo){.move_range = rules->width * rules->height * moves_per_cell(rules),
                    .symmetries = 1U << BOARD_MIRROR,
                    .full_score = rules->goals,
                    .feature_count = FEATURES,
                    .features = FEATURE_LIST};
}

static void measure(const GridRules *rules, const GridState *state, Colour colour, int *amounts) {
  int own = pieces_out(rules, state, colour);
  for (int y = 0; y < rules->height; y++) {
    int rows = progress(rules, colour, y), ahead = y + forward(colour);
    for (int x = 0; x < rules->width; x++) {
      amounts[INSERT] |= rows == 0 && own < rules->pieces && holds(rules, state, x, y, NOBODY);
      if (!holds(rules, state, x, y, colour)) continue;
      amounts[HOME] += rows == 0;
      amounts[ADVANCE] += rows;
      amounts[MIDDLE] += x > 0 && x < rules->width - 1;
      /* A penalty, so that its weight is positive like the rest. */
      amounts[EXPOSED] -=
          state->to_play != colour && holds(rules, state, x, ahead, opponent_of(colour));
      amounts[LINE] += holds(rules, state, x, ahead, colour);
      amounts[FAR] += rows == rules->height - 1;
    }
  }
  Move moves[GAME_MAX_CHOICES];
  amounts[MOVES] = find_moves(rules, state, colour, moves, GAME_MAX_CHOICES);
  amounts[POINTS] = state->points[colour];
  amounts[TURN] = state->to_play == colour;
  amounts[MAJORITY] = own > pieces_out(rules, state, opponent_of(colour));
}

static const GridKind GRID = {.moves = list_moves,
                              .refusal = refusal,
                              .play = play,
                              .span = span_of,
                              .info = info,
                              .measure = measure,
                              .counts_points = true};

static const Option OPTIONS[] = {
    {OPTION(GridRules, width, OPTION_INTEGER), 3, 2, GRID_MAX_SIDE, "of the board"},
    {OPTION(GridRules, height, OPTION_INTEGER), 4, 2, GRID_MAX_SIDE, "of the board"},
    {OPTION(GridRules, pieces, OPTION_INTEGER), 4, 1, GRID_MAX_CELLS, "that each side has"},
    {OPTION(GridRules, goals, OPTION_INTEGER), 4, 1, UINT8_MAX, "the points that win"},
    GRID_MAX_MOVES_OPTION,
    {0},
};

static int usual_max_moves(const void *given) {
  const GridRules *rules = given;
  int moves = 25 * rules->height * rules->goals;
  return moves > 200 ? moves : 200;
}

const GameKind kolibrat_kind = {
    .name = "kolibrat",
    .about = "Thomas Bolander's race to take pieces off the far side",
    .options = OPTIONS,
    .usual_max_moves = usual_max_moves,
    GRID_GAME(&GRID),
};
