#include "games/grid.h"

#include <stdio.h>
#include <string.h>

#include "base/rng.h"
#include "base/words.h"

/* A move, and the state before it. */
typedef struct {
  GridState before;
  Move move;
} Step;

static const GridPosition *view(const Game *game) { return (const GridPosition *)game; }

static int cell_count(const Game *game) {
  return view(game)->rules.width * view(game)->rules.height;
}

bool grid_start(Game *game, const GameKind *kind, Error *error) {
  (void)error;
  GridPosition *position = (GridPosition *)game;
  const GridKind *grid = kind->details;
  GridRules *rules = &position->rules;
  if (grid->side > 0) rules->width = rules->height = grid->side;
  if (rules->max_moves == 0) rules->max_moves = kind->usual_max_moves(rules);
  position->name = kind->name;
  position->kind = grid;
  position->state = (GridState){.to_play = BLACK, .winner = NOBODY};
  memset(position->state.cells, NOBODY, sizeof position->state.cells);
  if (grid->set_up) grid->set_up(rules, &position->state);
  return true;
}

static void init(Game *game) { *(GridPosition *)game = (GridPosition){.game.type = &grid_game}; }

static bool assign(Game *game, const Game *source) {
  GridPosition *position = (GridPosition *)game;
  if (!buffer_assign(&position->past, &view(source)->past)) return false;
  position->name = view(source)->name;
  position->kind = view(source)->kind;
  position->rules = view(source)->rules;
  position->state = view(source)->state;
  return true;
}

static void release(Game *game) { buffer_release(&((GridPosition *)game)->past); }

static int move_count(const Game *game) { return (int)(view(game)->past.length / sizeof(Step)); }

static Turn turn(const Game *game, int index) {
  const Step *step = (const Step *)view(game)->past.bytes + index;
  return (Turn){step->move, step->before.to_play};
}

static Colour to_play(const Game *game) { return view(game)->state.to_play; }

static bool over(const Game *game) { return view(game)->state.over; }

static Colour winner(const Game *game) { return view(game)->state.winner; }

static GameInfo info(const Game *game) {
  GameInfo known = view(game)->kind->info(&view(game)->rules);
  known.inputs = cell_count(game) + (view(game)->kind->counts_points ? 2 : 0);
  known.name = view(game)->name;
  known.columns = view(game)->rules.width;
  known.rows = view(game)->rules.height;
  known.cell_moves = known.move_range / cell_count(game);
  known.memoryless = true;
  return known;
}

static int list_moves(const Game *game, Move moves[GAME_MAX_CHOICES]) {
  return over(game) ? 0 : view(game)->kind->moves(&view(game)->rules, &view(game)->state, moves);
}

static bool play(Game *game, Move move, Error *error) {
  GridPosition *position = (GridPosition *)game;
  const GridKind *kind = position->kind;
  if (over(game)) return game_refuse(error, "the game is over");
  if (move >= kind->info(&position->rules).move_range)
    return game_refuse(error, "there is no such move");
  const char *refusal = kind->refusal(&position->rules, &position->state, move);
  if (refusal) return game_refuse(error, refusal);
  Step *step = buffer_reserve(&position->past, sizeof *step);
  if (!step) return error_no_memory(error);
  *step = (Step){position->state, move};
  position->past.length += sizeof *step;
  kind->play(&position->rules, &position->state, move);
  position->state.over |= move_count(game) >= position->rules.max_moves;
  return true;
}

static bool undo(Game *game) {
  GridPosition *position = (GridPosition *)game;
  if (position->past.length == 0) return false;
  position->past.length -= sizeof(Step);
  position->state = ((const Step *)position->past.bytes)[move_count(game)].before;
  return true;
}

static void score(const Game *game, double points[2]) {
  const GridState *state = &view(game)->state;
  for (Colour colour = BLACK; colour <= WHITE; colour++)
    points[colour] =
        view(game)->kind->counts_points ? state->points[colour] : state->winner == colour;
}

static uint64_t hash(const Game *game) {
  const GridState *state = &view(game)->state;
  uint64_t sum = (uint64_t)state->points[BLACK] << 24 | (uint64_t)state->points[WHITE] << 16 |
                 (uint64_t)state->winner << 8 | state->to_play;
  for (int first = 0; first < cell_count(game); first += 8) {
    uint64_t eight = 0;
    for (int i = 0; i < 8; i++) eight |= (uint64_t)state->cells[first + i] << 8 * i;
    sum = rng_scramble(sum + RNG_STEP) ^ eight;
  }
  return rng_scramble(sum);
}

static bool measure(const Game *game, double amounts[GAME_MAX_FEATURES], Error *error) {
  (void)error;
  const GridPosition *position = view(game);
  int count = position->kind->info(&position->rules).feature_count;
  int own[GAME_MAX_FEATURES], opposing[GAME_MAX_FEATURES];
  for (int i = 0; i < count; i++) own[i] = opposing[i] = 0;
  position->kind->measure(&position->rules, &position->state, to_play(game), own);
  position->kind->measure(&position->rules, &position->state, opponent_of(to_play(game)), opposing);
  for (int i = 0; i < count; i++) amounts[i] = own[i] - opposing[i];
  return true;
}

/* For each cell, +1 for an own piece and -1 for an opposing one. Then the points of the side to
 * play, and its opponent's. */
static bool inputs_of(const Game *game, int8_t inputs[GAME_MAX_INPUTS], Error *error) {
  (void)error;
  const GridState *state = &view(game)->state;
  int cells = cell_count(game);
  for (int cell = 0; cell < cells; cell++)
    inputs[cell] = (int8_t)((state->cells[cell] == state->to_play) -
                            (state->cells[cell] == opponent_of(state->to_play)));
  for (int side = 0; side < 2; side++) {
    int points = state->points[state->to_play ^ side];
    inputs[cells + side] = (int8_t)(points < GAME_INPUT_LIMIT ? points : GAME_INPUT_LIMIT);
  }
  return true;
}

/* The hyphen may be left out. */
static bool read_span(const GridRules *rules, const char *text, GridSpan *span) {
  int first = words_read_vertex(&text, rules->width, rules->height);
  if (first == GRID_OUTSIDE) return false;
  *span = (GridSpan){GRID_OUTSIDE, first};
  if (!*text) return true;
  text += *text == '-';
  *span = (GridSpan){first, words_parse_vertex(text, rules->width, rules->height)};
  return span->to != GRID_OUTSIDE || words_equal(text, "off");
}

static bool parse_move(const Game *game, const char *text, Move *move) {
  const GridPosition *position = view(game);
  GridSpan wanted, span;
  if (!read_span(&position->rules, text, &wanted)) return false;
  /* Every kind numbers its moves cell by cell, by the cell that they start from or fill. */
  int each = info(game).move_range / cell_count(game);
  int first = each * (wanted.from == GRID_OUTSIDE ? wanted.to : wanted.from);
  for (*move = (Move)first; *move < first + each; ++*move)
    if (position->kind->span(&position->rules, *move, &span) && span.from == wanted.from &&
        span.to == wanted.to)
      return true;
  return false;
}

static char *write_cell(const GridRules *rules, int cell, char *out) {
  return cell == GRID_OUTSIDE ? stpcpy(out, "off") : words_write_vertex(out, cell, rules->width);
}

static MoveName name_move(const Game *game, Move move) {
  const GridRules *rules = &view(game)->rules;
  MoveName name = {{0}};
  GridSpan span;
  if (!view(game)->kind->span(rules, move, &span)) return name;
  char *out = name.text;
  if (span.from != GRID_OUTSIDE) out = stpcpy(write_cell(rules, span.from, out), "-");
  write_cell(rules, span.to, out);
  return name;
}

static Colour piece(const Game *game, int cell) { return view(game)->state.cells[cell]; }

static char *draw_columns(const GridRules *rules, char *out) {
  return stpcpy(words_write_columns(out, rules->width), "\n");
}

static bool draw(const Game *game, char picture[GAME_PICTURE_BYTES], Error *error) {
  (void)error;
  const GridRules *rules = &view(game)->rules;
  const GridState *state = &view(game)->state;
  char *out = draw_columns(rules, picture);
  for (int y = rules->height - 1; y >= 0; y--) {
    out += sprintf(out, "%2d", y + 1);
    for (int x = 0; x < rules->width; x++)
      out += sprintf(out, " %c", "XO."[state->cells[grid_cell(rules, x, y)]]);
    out += sprintf(out, " %d\n", y + 1);
  }
  out = draw_columns(rules, out);
  if (view(game)->kind->counts_points)
    out += sprintf(out, "Black %d, White %d, of %d\n", state->points[BLACK], state->points[WHITE],
                   rules->goals);
  (void)stpcpy(out, game_status(game));
  return true;
}

const GameType grid_game = {
    .bytes = sizeof(GridPosition),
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
    .parse_move = parse_move,
    .name_move = name_move,
    .piece = piece,
    .draw = draw,
};
