/* Connect Four, on up to 20 columns of 20 rows. A move's number is its column's, and cells are
 * numbered along the rows from the bottom left.
 *
 * Each side has a bitboard for each column, whose bit y is row y. Three empty columns lie on either
 * side of the board, so no line needs a test for the edge.
 */
#include <stdio.h>

#include "base/board_features.h"
#include "base/rng.h"
#include "base/simd.h"
#include "base/words.h"
#include "games/kind.h"

enum { MAX_SIDE = 20, MARGIN = 3, USUAL_MAX_MOVES = 1000 };

typedef struct {
  int rows, cols, max_moves;
} Rules;

typedef struct {
  Game game;
  Rules rules;
  int move_count;
  bool won;                                 /* by the last move */
  uint32_t open;                            /* a bit for each column that has room */
  uint32_t discs[2][MAX_SIDE + 2 * MARGIN]; /* by Colour, and then by column */
  PieceBits small;                          /* the same by cell, if there are at most 64 cells */
  uint8_t heights[MAX_SIDE];
  uint8_t moves[MAX_SIDE * MAX_SIDE];
} Connect4;

static const GameType connect4_game;

static const Connect4 *view(const Game *game) { return (const Connect4 *)game; }

static int cell_count(const Game *game) { return view(game)->rules.rows * view(game)->rules.cols; }

static int move_count(const Game *game) { return view(game)->move_count; }

static Colour to_play(const Game *game) { return (Colour)(move_count(game) & 1); }

static bool over(const Game *game) {
  const Connect4 *self = view(game);
  return self->won || !self->open || self->move_count >= self->rules.max_moves;
}

static Colour winner(const Game *game) {
  return view(game)->won ? opponent_of(to_play(game)) : NOBODY;
}

static void score(const Game *game, double points[2]) {
  points[BLACK] = winner(game) == BLACK;
  points[WHITE] = winner(game) == WHITE;
}

static Turn turn(const Game *game, int index) {
  return (Turn){view(game)->moves[index], (Colour)(index & 1)};
}

static void init(Game *game) { *(Connect4 *)game = (Connect4){.game.type = &connect4_game}; }

static bool assign(Game *game, const Game *source) {
  *(Connect4 *)game = *view(source);
  return true;
}

static void release(Game *game) { (void)game; }

/* The rules. */

/* Where a cell makes four with the cells one, two and three steps before it and after it. */
ALWAYS_INLINE uint32_t completing(uint32_t before3, uint32_t before2, uint32_t before1,
                                  uint32_t after1, uint32_t after2, uint32_t after3) {
  return (before1 & before2 & (before3 | after1)) | (after1 & after2 & (after3 | before1));
}

/* The rows in which a disc dropped into column x would make four. The caller leaves out those that
 * are taken, or above the board. */
ALWAYS_INLINE uint32_t winning_rows(const Connect4 *self, Colour colour, int x) {
  const uint32_t *c = &self->discs[colour][MARGIN + x];
  return (c[0] << 1 & c[0] << 2 & c[0] << 3) | completing(c[-3], c[-2], c[-1], c[1], c[2], c[3]) |
         completing(c[-3] << 3, c[-2] << 2, c[-1] << 1, c[1] >> 1, c[2] >> 2, c[3] >> 3) |
         completing(c[-3] >> 3, c[-2] >> 2, c[-1] >> 1, c[1] << 1, c[2] << 2, c[3] << 3);
}

static bool wins(const Connect4 *self, int x) {
  return winning_rows(self, to_play(&self->game), x) >> self->heights[x] & 1;
}

static int landing_cell(const Connect4 *self, int x) {
  return self->heights[x] * self->rules.cols + x;
}

/* The bit of `small` for that cell. On a large board it means nothing. */
static uint64_t landing_bit(const Connect4 *self, int x) {
  return UINT64_C(1) << (landing_cell(self, x) & 63);
}

static int list_moves(const Game *game, Move moves[GAME_MAX_CHOICES]) {
  if (over(game)) return 0;
  int count = 0;
  for (uint32_t rest = view(game)->open; rest; rest &= rest - 1)
    moves[count++] = (Move)__builtin_ctz(rest);
  return count;
}

static bool play(Game *game, Move x, Error *error) {
  Connect4 *self = (Connect4 *)game;
  if (over(game)) return game_refuse(error, "the game is over");
  if (x >= MAX_SIDE || !(self->open >> x & 1))
    return game_refuse(error, "the move is not legal here");
  Colour colour = to_play(game);
  self->won = wins(self, x);
  self->small = (PieceBits){self->small.opposing, self->small.own ^ landing_bit(self, x)};
  self->discs[colour][MARGIN + x] |= 1U << self->heights[x];
  self->open ^= (uint32_t)(++self->heights[x] == self->rules.rows) << x;
  self->moves[self->move_count++] = (uint8_t)x;
  return true;
}

static bool undo(Game *game) {
  Connect4 *self = (Connect4 *)game;
  if (self->move_count == 0) return false;
  int x = self->moves[--self->move_count];
  Colour colour = to_play(game);
  self->open |= 1U << x;
  self->discs[colour][MARGIN + x] ^= 1U << --self->heights[x];
  self->small = (PieceBits){self->small.opposing ^ landing_bit(self, x), self->small.own};
  self->won = false;
  return true;
}

static bool bitboards(const Game *game, PieceBits *discs) {
  *discs = view(game)->small;
  return cell_count(game) <= BITBOARD_CELLS;
}

static bool successors(const Game *game, Successors *found) {
  const Connect4 *self = view(game);
  if (!bitboards(game, &found->before)) return false;
  int next = self->move_count + 1, count = 0;
  bool last = next == cell_count(game) || next == self->rules.max_moves;
  for (uint32_t rest = self->open; rest; rest &= rest - 1) {
    int x = __builtin_ctz(rest);
    found->list[count++] = (Successor){
        .move = (Move)x, .cell = (uint8_t)landing_cell(self, x), .ends = last || wins(self, x)};
  }
  found->count = count;
  return true;
}

/* The discs also tell whose turn it is, and whether the game is won. */
static uint64_t hash(const Game *game) {
  const Connect4 *self = view(game);
  uint64_t sum = 0;
  for (int x = MARGIN; x < MARGIN + self->rules.cols; x++)
    sum = rng_scramble(sum + RNG_STEP) ^
          ((uint64_t)self->discs[BLACK][x] << 32 | self->discs[WHITE][x]);
  return rng_scramble(sum);
}

/* What evaluations and models see. */

enum { CENTRAL, THREATS, OPEN_THREATS, FEATURES };

static const Feature FEATURE_LIST[FEATURES] = {
    [CENTRAL] = {"central", 1}, [THREATS] = {"threats", 8}, [OPEN_THREATS] = {"open_threats", 4}};

static GameInfo info(const Game *game) {
  return (GameInfo){.name = "connect4",
                    .move_range = view(game)->rules.cols,
                    .inputs = cell_count(game),
                    .columns = view(game)->rules.cols,
                    .rows = view(game)->rules.rows,
                    .symmetries = 1U << BOARD_MIRROR,
                    .planar = true,
                    .open_edges = true,
                    .full_score = 1,
                    .memoryless = true,
                    .feature_count = FEATURES,
                    .features = FEATURE_LIST};
}

/* A threat is one of a column's lowest three free cells, where a disc would make four. It is open
 * if it can be played at once. */
static bool measure(const Game *game, double amounts[GAME_MAX_FEATURES], Error *error) {
  (void)error;
  static const int BITS_IN[8] = {0, 1, 1, 2, 1, 2, 2, 3};
  const Connect4 *self = view(game);
  Colour colour = to_play(game);
  uint32_t rows = (1U << self->rules.rows) - 1;
  int central = 0, threats = 0, open = 0, last = self->rules.cols - 1;
  for (int x = 0; x <= last; x++) {
    int height = self->heights[x], own = __builtin_popcount(self->discs[colour][MARGIN + x]);
    central += (2 * own - height) * (x < last - x ? x : last - x);
    uint32_t mine = (winning_rows(self, colour, x) & rows) >> height;
    uint32_t theirs = (winning_rows(self, opponent_of(colour), x) & rows) >> height;
    threats += BITS_IN[mine & 7] - BITS_IN[theirs & 7];
    open += (int)(mine & 1) - (int)(theirs & 1);
  }
  amounts[CENTRAL] = central;
  amounts[THREATS] = threats;
  amounts[OPEN_THREATS] = open;
  return true;
}

static Colour colour_at(const Connect4 *self, int x, int y) {
  if (y >= self->heights[x]) return NOBODY;
  return self->discs[BLACK][MARGIN + x] >> y & 1 ? BLACK : WHITE;
}

static bool inputs_of(const Game *game, int8_t inputs[GAME_MAX_INPUTS], Error *error) {
  (void)error;
  const Connect4 *self = view(game);
  const uint32_t *own = self->discs[to_play(game)] + MARGIN;
  const uint32_t *opposing = self->discs[opponent_of(to_play(game))] + MARGIN;
  for (int y = 0, rows = self->rules.rows, columns = self->rules.cols; y < rows; y++)
    for (int x = 0; x < columns; x++)
      *inputs++ = (int8_t)((own[x] >> y & 1) - (opposing[x] >> y & 1));
  return true;
}

/* A cell with a disc has that as its feature. An empty cell's tells who would make four there, and
 * whether it can be played at once. It also tells the parity of the row, and who moved first, since
 * those decide who gets the cell when the other columns have filled (Allis 1988). */
enum { OWN, OPPOSING, EMPTY, BOARD_FEATURES = EMPTY + 32 };

static const BoardLayout LAYOUT = {.features = BOARD_FEATURES, .cell_moves = 1, .symmetries = 2};

static void board_features(const Game *game, BoardFeatures *features) {
  const Connect4 *self = view(game);
  Colour colour = to_play(game);
  board_begin(features, self->rules.cols, self->rules.rows);
  for (int x = 0; x < self->rules.cols; x++) {
    uint32_t mine = winning_rows(self, colour, x);
    uint32_t theirs = winning_rows(self, opponent_of(colour), x);
    for (int y = 0; y < self->rules.rows; y++) {
      int threats = (int)(mine >> y & 1) + 2 * (int)(theirs >> y & 1);
      int feature = EMPTY + threats + 4 * (y == self->heights[x]) + 8 * (y % 2) + 16 * (int)colour;
      if (y < self->heights[x]) feature = colour_at(self, x, y) == colour ? OWN : OPPOSING;
      board_add(features, y * self->rules.cols + x, feature);
    }
  }
}

static MovePlace place(const Game *game, Move move) {
  return (MovePlace){.cell = landing_cell(view(game), move)};
}

/* Notation. */

static bool parse_move(const Game *game, const char *text, Move *move) {
  int x = words_column(text[0], view(game)->rules.cols);
  *move = (Move)x;
  return x >= 0 && !text[1];
}

static MoveName name_move(const Game *game, Move move) {
  (void)game;
  return (MoveName){{WORDS_COLUMNS[move]}};
}

static Colour piece(const Game *game, int cell) {
  return colour_at(view(game), cell % view(game)->rules.cols, cell / view(game)->rules.cols);
}

/* Its columns' letters are under the board, as row -1. */
static bool draw(const Game *game, char picture[GAME_PICTURE_BYTES], Error *error) {
  (void)error;
  const Connect4 *self = view(game);
  char *out = picture;
  for (int y = self->rules.rows - 1; y >= -1; y--) {
    for (int x = 0; x < self->rules.cols; x++) {
      *out++ = y < 0 ? WORDS_COLUMNS[x] : "XO."[colour_at(self, x, y)];
      *out++ = x + 1 < self->rules.cols ? ' ' : '\n';
    }
  }
  (void)stpcpy(out, game_status(game));
  return true;
}

static const GameType connect4_game = {
    .bytes = sizeof(Connect4),
    .init = init,
    .assign = assign,
    .release = release,
    .moves = list_moves,
    .play = play,
    .undo = undo,
    .move_count = move_count,
    .turn = turn,
    .to_play = to_play,
    .over = over,
    .score = score,
    .winner = winner,
    .hash = hash,
    .info = info,
    .measure = measure,
    .inputs = inputs_of,
    .board_layout = &LAYOUT,
    .board_features = board_features,
    .place = place,
    .bitboards = bitboards,
    .successors = successors,
    .parse_move = parse_move,
    .name_move = name_move,
    .piece = piece,
    .draw = draw,
};

static const Option OPTIONS[] = {
    {OPTION(Rules, rows, OPTION_INTEGER), 6, 1, MAX_SIDE, "of the board"},
    {OPTION(Rules, cols, OPTION_INTEGER), 7, 1, MAX_SIDE, "of the board"},
    GAME_MAX_MOVES_OPTION(Rules, "the game is drawn after this many"),
    {0},
};

static int usual_max_moves(const void *rules) {
  (void)rules;
  return USUAL_MAX_MOVES;
}

static bool start(Game *game, const GameKind *kind, Error *error) {
  (void)kind;
  (void)error;
  Connect4 *self = (Connect4 *)game;
  if (self->rules.max_moves == 0) self->rules.max_moves = USUAL_MAX_MOVES;
  self->open = (1U << self->rules.cols) - 1;
  return true;
}

const GameKind connect4_kind = {
    .name = "connect4",
    .about = "drop discs into columns, and get four in a row",
    .type = &connect4_game,
    .options = OPTIONS,
    .rules_offset = offsetof(Connect4, rules),
    .usual_max_moves = usual_max_moves,
    .start = start,
};
