/* Othello, on a square board with an even side of up to 8.
 *
 * Cells are numbered along the rows from A1, which is at the top left, and cell n is bit n of a
 * bitboard. A move has its cell's number, and the pass comes after the last cell. A side passes
 * only when it must, and the game ends as soon as neither side has a move.
 */
#include <stdio.h>

#include "base/board_features.h"
#include "base/buffer.h"
#include "base/rng.h"
#include "base/simd.h"
#include "base/words.h"
#include "games/kind.h"
#include "games/othello_lines.h"

typedef struct {
  int size, max_moves;
} Rules;

typedef struct {
  PieceBits discs;
  uint64_t legal; /* the cells where the side to play can move */
  Move last;      /* the move that led here */
  bool stuck;     /* neither side can move */
} State;

typedef struct {
  Game game;
  Rules rules;
  Lines lines;
  bool has_avx2;
  State now;
  Buffer past; /* the State before each move */
} Othello;

static const GameType othello_game;

static const Othello *view(const Game *game) { return (const Othello *)game; }

static int size_of(const Game *game) { return view(game)->rules.size; }

static int cell_count(const Game *game) { return size_of(game) * size_of(game); }

static Move pass_of(const Game *game) { return (Move)cell_count(game); }

static int count_bits(uint64_t bits) { return __builtin_popcountll(bits); }

static int move_count(const Game *game) { return (int)(view(game)->past.length / sizeof(State)); }

static Colour to_play(const Game *game) { return (Colour)(move_count(game) & 1); }

static bool over(const Game *game) {
  return view(game)->now.stuck || move_count(game) >= view(game)->rules.max_moves;
}

static void init(Game *game) { *(Othello *)game = (Othello){.game.type = &othello_game}; }

static bool assign(Game *game, const Game *source) {
  Othello *othello = (Othello *)game;
  if (!buffer_assign(&othello->past, &view(source)->past)) return false;
  Buffer past = othello->past;
  *othello = *view(source);
  othello->past = past;
  return true;
}

static void release(Game *game) { buffer_release(&((Othello *)game)->past); }

/* The rules. Each of the two hot functions is compiled twice, and once for AVX2. */

/* It is seldom needed. Inlined, it would be worked out every time to save a branch. */
static __attribute__((noinline)) bool is_stuck(const Lines *lines, uint64_t own,
                                               uint64_t opposing) {
  return !lines_legal(lines, own, opposing) && !lines_legal(lines, opposing, own);
}

ALWAYS_INLINE void advance(const Lines *lines, State *state, Move move, bool passes) {
  uint64_t own = state->discs.own, opposing = state->discs.opposing;
  if (!passes) {
    uint64_t disc = UINT64_C(1) << move, flipped = lines_flipped(lines, own, opposing, disc);
    own |= disc | flipped;
    opposing ^= flipped;
  }
  uint64_t legal = lines_legal(lines, opposing, own);
  *state = (State){{opposing, own}, legal, move, !legal && is_stuck(lines, own, opposing)};
}

ALWAYS_INLINE void find_successors(const Othello *othello, Successors *found) {
  const Lines *lines = &othello->lines;
  int count = 0;
  for (uint64_t rest = othello->now.legal; rest; rest &= rest - 1) {
    uint64_t own = othello->now.discs.own, opposing = othello->now.discs.opposing;
    uint64_t disc = rest & -rest, flipped = lines_flipped(lines, own, opposing, disc);
    own |= disc | flipped;
    opposing ^= flipped;
    int cell = __builtin_ctzll(rest);
    found->list[count++] = (Successor){.flipped = flipped,
                                       .move = (Move)cell,
                                       .cell = (uint8_t)cell,
                                       .ends = !lines_has_short_move(lines, opposing, own) &&
                                               is_stuck(lines, own, opposing)};
  }
  found->before = othello->now.discs;
  found->count = count;
}

#ifdef SIMD_X86
static AVX2 void advance_avx2(const Lines *lines, State *state, Move move, bool passes) {
  advance(lines, state, move, passes);
}

static AVX2 void find_successors_avx2(const Othello *othello, Successors *found) {
  find_successors(othello, found);
}
#else
#define advance_avx2 advance
#define find_successors_avx2 find_successors
#endif

static int list_moves(const Game *game, Move moves[GAME_MAX_CHOICES]) {
  if (over(game)) return 0;
  int count = 0;
  for (uint64_t rest = view(game)->now.legal; rest; rest &= rest - 1)
    moves[count++] = (Move)__builtin_ctzll(rest);
  if (count == 0) moves[count++] = pass_of(game);
  return count;
}

/* NULL for a legal move. */
static const char *refusal(const Game *game, Move move) {
  const State *now = &view(game)->now;
  if (over(game)) return "the game is over";
  if (move > pass_of(game)) return "there is no such move";
  if (move == pass_of(game)) return now->legal ? "a side may pass only if it has no move" : NULL;
  if (now->legal >> move & 1) return NULL;
  bool taken = (now->discs.own | now->discs.opposing) >> move & 1;
  return taken ? "the square is taken" : "it would turn no disc over";
}

static bool play(Game *game, Move move, Error *error) {
  Othello *othello = (Othello *)game;
  const char *reason = refusal(game, move);
  if (reason) return game_refuse(error, reason);
  State *saved = buffer_reserve(&othello->past, sizeof *saved);
  if (!saved) return error_no_memory(error);
  *saved = othello->now;
  othello->past.length += sizeof *saved;
  if (othello->has_avx2)
    advance_avx2(&othello->lines, &othello->now, move, move == pass_of(game));
  else
    advance(&othello->lines, &othello->now, move, move == pass_of(game));
  return true;
}

static bool undo(Game *game) {
  Othello *othello = (Othello *)game;
  if (othello->past.length == 0) return false;
  othello->past.length -= sizeof(State);
  othello->now = ((const State *)othello->past.bytes)[move_count(game)];
  return true;
}

static bool bitboards(const Game *game, PieceBits *discs) {
  *discs = view(game)->now.discs;
  return true;
}

static bool successors(const Game *game, Successors *found) {
  const Othello *othello = view(game);
  if (!othello->now.legal || move_count(game) + 1 == othello->rules.max_moves) return false;
  if (othello->has_avx2)
    find_successors_avx2(othello, found);
  else
    find_successors(othello, found);
  return true;
}

static Turn turn(const Game *game, int index) {
  const State *past = view(game)->past.bytes;
  const State *after = index + 1 < move_count(game) ? &past[index + 1] : &view(game)->now;
  return (Turn){after->last, (Colour)(index & 1)};
}

static uint64_t discs_of(const Game *game, Colour colour) {
  const PieceBits *discs = &view(game)->now.discs;
  return colour == to_play(game) ? discs->own : discs->opposing;
}

static Colour colour_at(const Game *game, int cell) {
  if (discs_of(game, BLACK) >> cell & 1) return BLACK;
  return discs_of(game, WHITE) >> cell & 1 ? WHITE : NOBODY;
}

static Colour winner(const Game *game) {
  if (!view(game)->now.stuck) return NOBODY;
  return leader_of(
      (double[]){count_bits(discs_of(game, BLACK)), count_bits(discs_of(game, WHITE))});
}

/* At the end, empty squares go to the winner, and are shared in a draw. */
static void score(const Game *game, double points[2]) {
  points[BLACK] = count_bits(discs_of(game, BLACK));
  points[WHITE] = count_bits(discs_of(game, WHITE));
  if (!view(game)->now.stuck) return;
  Colour leader = leader_of(points);
  if (leader == NOBODY)
    points[BLACK] = points[WHITE] = cell_count(game) / 2.0;
  else
    points[leader] = cell_count(game) - points[opponent_of(leader)];
}

static void owners(const Game *game, uint8_t colours[GAME_MAX_CELLS]) {
  Colour heir = winner(game);
  for (int cell = 0; cell < cell_count(game); cell++)
    colours[cell] = (uint8_t)(colour_at(game, cell) == NOBODY ? heir : colour_at(game, cell));
}

static uint64_t hash(const Game *game) {
  const PieceBits *discs = &view(game)->now.discs;
  return rng_scramble(rng_scramble(discs->own + RNG_STEP) + discs->opposing) + to_play(game);
}

/* What evaluations and models see. */

enum { DISCS, MOBILITY, FRONTIER, CORNERS, X_SQUARES, FEATURES };

static const Feature FEATURE_LIST[FEATURES] = {
    [DISCS] = {"discs", 0},      [MOBILITY] = {"mobility", 2},     [FRONTIER] = {"frontier", -1},
    [CORNERS] = {"corners", 20}, [X_SQUARES] = {"x_squares", -10},
};

static GameInfo info(const Game *game) {
  return (GameInfo){.name = "othello",
                    .move_range = cell_count(game) + 1,
                    .inputs = cell_count(game),
                    .columns = size_of(game),
                    .rows = size_of(game),
                    .symmetries = BOARD_ALL_SYMMETRIES,
                    .planar = true,
                    .full_score = cell_count(game),
                    .memoryless = true,
                    .feature_count = FEATURES,
                    .features = FEATURE_LIST};
}

static int lead_in(const PieceBits *discs, uint64_t cells) {
  return count_bits(discs->own & cells) - count_bits(discs->opposing & cells);
}

static uint64_t opposing_moves(const Othello *othello) {
  return lines_legal(&othello->lines, othello->now.discs.opposing, othello->now.discs.own);
}

static bool measure(const Game *game, double amounts[GAME_MAX_FEATURES], Error *error) {
  (void)error;
  const Othello *othello = view(game);
  const PieceBits *discs = &othello->now.discs;
  uint64_t empty = othello->lines.board & ~(discs->own | discs->opposing);
  uint64_t corners = 0, x_squares = 0;
  int size = size_of(game), last = size - 1;
  for (int y = 0; y <= last; y += last) {
    for (int x = 0; x <= last; x += last) {
      int corner = y * size + x, beside = corner + (x ? -1 : 1) + (y ? -size : size);
      corners |= UINT64_C(1) << corner;
      x_squares |= (empty >> corner & 1) << beside;
    }
  }
  amounts[DISCS] = lead_in(discs, othello->lines.board);
  amounts[MOBILITY] = count_bits(othello->now.legal) - count_bits(opposing_moves(othello));
  amounts[FRONTIER] = lead_in(discs, lines_neighbours(&othello->lines, empty));
  amounts[CORNERS] = lead_in(discs, corners);
  amounts[X_SQUARES] = lead_in(discs, x_squares);
  return true;
}

static bool inputs_of(const Game *game, int8_t inputs[GAME_MAX_INPUTS], Error *error) {
  (void)error;
  PieceBits discs = view(game)->now.discs;
  for (int cell = 0, cells = cell_count(game); cell < cells; cell++)
    inputs[cell] = (int8_t)((discs.own >> cell & 1) - (discs.opposing >> cell & 1));
  return true;
}

/* A cell has one feature for what is on it or who can move there, and one for how near it is to
 * the two nearest edges. The parity of the empty cells is a feature of the whole board. */
enum { OWN, OPPOSING, EMPTY, PLACES = EMPTY + 4, PARITY = PLACES + 9, BOARD_FEATURES = PARITY + 2 };

static const BoardLayout LAYOUT = {
    .features = BOARD_FEATURES, .cell_moves = 1, .other_moves = 1, .symmetries = 8};

static int edge_distance(int line, int size) {
  int distance = line < size - 1 - line ? line : size - 1 - line;
  return distance < 2 ? distance : 2;
}

static void board_features(const Game *game, BoardFeatures *features) {
  const State *now = &view(game)->now;
  uint64_t replies = opposing_moves(view(game));
  int size = size_of(game);
  board_begin(features, size, size);
  for (int y = 0, cell = 0; y < size; y++) {
    for (int x = 0; x < size; x++, cell++) {
      int content = EMPTY + (int)(now->legal >> cell & 1) + 2 * (int)(replies >> cell & 1);
      if (now->discs.own >> cell & 1) content = OWN;
      if (now->discs.opposing >> cell & 1) content = OPPOSING;
      int across = edge_distance(x, size), down = edge_distance(y, size);
      board_add(features, cell, content);
      board_add(features, cell, PLACES + (across < down ? 3 * across + down : 3 * down + across));
    }
  }
  int empty = cell_count(game) - count_bits(now->discs.own | now->discs.opposing);
  board_add(features, BOARD_EVERYWHERE, PARITY + empty % 2);
  features->numbers[0] = 2 * (float)empty / (float)cell_count(game) - 1;
}

static MovePlace place(const Game *game, Move move) {
  return (MovePlace){.cell = move == pass_of(game) ? MOVE_NOWHERE : move};
}

/* Notation. */

static bool parse_move(const Game *game, const char *text, Move *move) {
  int cell = words_equal(text, "pass") ? pass_of(game)
                                       : words_parse_vertex(text, size_of(game), size_of(game));
  *move = (Move)cell;
  return cell >= 0;
}

static MoveName name_move(const Game *game, Move move) {
  if (move == pass_of(game)) return (MoveName){"pass"};
  MoveName name = {{0}};
  words_write_vertex(name.text, move, size_of(game));
  return name;
}

static bool draw(const Game *game, char picture[GAME_PICTURE_BYTES], Error *error) {
  (void)error;
  int size = size_of(game);
  char *out = stpcpy(words_write_columns(picture, size), "\n");
  for (int y = 0; y < size; y++) {
    out += sprintf(out, "%2d", y + 1);
    for (int x = 0; x < size; x++) out += sprintf(out, " %c", "XO."[colour_at(game, y * size + x)]);
    out += sprintf(out, " %d\n", y + 1);
  }
  double points[2];
  score(game, points);
  (void)sprintf(words_write_columns(out, size), "\nBlack %.0f, White %.0f\n%s", points[BLACK],
                points[WHITE], game_status(game));
  return true;
}

static const GameType othello_game = {
    .bytes = sizeof(Othello),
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
    .owners = owners,
    .parse_move = parse_move,
    .name_move = name_move,
    .piece = colour_at,
    .draw = draw,
};

static const Option OPTIONS[] = {
    {OPTION(Rules, size, OPTION_INTEGER), 8, 4, 8, "of the board: 4, 6 or 8"},
    GAME_MAX_MOVES_OPTION(Rules, "the game is drawn after this many"),
    {0},
};

/* No game reaches this, even with a pass after every disc. */
static int usual_max_moves(const void *given) {
  const Rules *rules = given;
  return 2 * rules->size * rules->size;
}

static bool start(Game *game, const GameKind *kind, Error *error) {
  (void)kind;
  Othello *othello = (Othello *)game;
  Rules *rules = &othello->rules;
  int size = rules->size, middle = (size / 2 - 1) * (size + 1); /* D4, on the usual board */
  if (size % 2)
    return error_set(error, ERROR_MISUSE, "othello: size must be 4, 6 or 8, not %d", size);
  if (rules->max_moves == 0) rules->max_moves = usual_max_moves(rules);
  othello->lines = lines_of_board(size);
  othello->has_avx2 = simd_supported(SIMD_AVX2);
  uint64_t black = (UINT64_C(1) << 1 | UINT64_C(1) << size) << middle;
  uint64_t white = (UINT64_C(1) | UINT64_C(1) << (size + 1)) << middle;
  othello->now = (State){{black, white}, .legal = lines_legal(&othello->lines, black, white)};
  return true;
}

const GameKind othello_kind = {
    .name = "othello",
    .about = "outflank discs to turn them over, and end with the most",
    .type = &othello_game,
    .options = OPTIONS,
    .rules_offset = offsetof(Othello, rules),
    .usual_max_moves = usual_max_moves,
    .start = start,
};
