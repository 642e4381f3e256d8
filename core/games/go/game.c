#include "games/go/game.h"

#include <stdio.h>

#include "base/board_features.h"
#include "games/go/dead.h"
#include "games/go/notation.h"
#include "games/go/score.h"
#include "games/kind.h"

static const GoPosition *view(const Game *game) { return (const GoPosition *)game; }

static void init(Game *game) {
  GoPosition *position = (GoPosition *)game;
  position->game.type = &go_game;
  position->turns = position->removed = (Buffer){0};
}

static bool assign(Game *game, const Game *source) {
  return go_position_assign((GoPosition *)game, view(source));
}

static void release(Game *game) {
  buffer_release(&((GoPosition *)game)->turns);
  buffer_release(&((GoPosition *)game)->removed);
}

static int move_count(const Game *game) { return go_position_move_count(view(game)); }

static Turn turn(const Game *game, int index) {
  const GoTurn *played = (const GoTurn *)view(game)->turns.bytes + index;
  return (Turn){played->point, played->colour};
}

static Colour to_play(const Game *game) { return view(game)->status.to_play; }

static bool over(const Game *game) { return go_position_over(view(game)); }

static int list_moves(const Game *game, Move moves[GAME_MAX_CHOICES]) {
  if (over(game)) return 0;
  int count = 0;
  for (int point = 0; point < view(game)->board.points; point++)
    if (!go_position_refusal(view(game), point, to_play(game))) moves[count++] = (Move)point;
  moves[count++] = GO_PASS;
  return count;
}

/* Nobody fills an eye of their own, or passes while anything else is left. */
static int list_candidates(const Game *game, Move moves[GAME_MAX_CHOICES]) {
  int legal = list_moves(game, moves), count = 0;
  for (int i = 0; i < legal - 1; i++)
    if (!go_board_eye(&view(game)->board, moves[i], to_play(game))) moves[count++] = moves[i];
  if (count == 0 && legal > 0) moves[count++] = GO_PASS;
  return count;
}

static bool play_as(Game *game, Move move, Colour colour, Error *error) {
  if (move != GO_PASS && move >= view(game)->board.points)
    return game_refuse(error, "the point is off the board");
  const char *refusal = go_position_refusal(view(game), move, colour);
  if (refusal) return game_refuse(error, refusal);
  return go_position_force((GoPosition *)game, move, colour) || error_no_memory(error);
}

static bool play(Game *game, Move move, Error *error) {
  return play_as(game, move, to_play(game), error);
}

static bool undo(Game *game) { return go_position_undo((GoPosition *)game); }

static void score(const Game *game, double points[2]) {
  go_score(&view(game)->rules, &view(game)->board, view(game)->status.prisoners, points);
}

static uint64_t hash(const Game *game) { return go_position_hash(view(game)); }

static GameInfo info(const Game *game) {
  const GoRules *rules = &view(game)->rules;
  return (GameInfo){.name = "go",
                    .move_range = GO_PASS + 1,
                    .columns = rules->size,
                    .rows = rules->size,
                    .cell_moves = 1,
                    .symmetries = BOARD_ALL_SYMMETRIES,
                    .can_pass = true,
                    .pass = GO_PASS,
                    .leaves_dead = rules->scoring == GO_TERRITORY,
                    .inputs = view(game)->board.points,
                    .full_score = view(game)->board.points,
                    .memoryless = rules->ko == GO_KO_SIMPLE && rules->scoring == GO_AREA,
                    .feature_count = GO_TERMS,
                    .features = go_evaluation_terms};
}

static bool measure(const Game *game, double amounts[GAME_MAX_FEATURES], Error *error) {
  (void)error;
  go_measure(&view(game)->board, to_play(game), amounts);
  return true;
}

/* For each point: +1 for an own stone, -1 for an opposing one, and otherwise 0. */
static bool inputs_of(const Game *game, int8_t inputs[GAME_MAX_INPUTS], Error *error) {
  (void)error;
  const GoBoard *board = &view(game)->board;
  Colour own = to_play(game);
  for (int point = 0; point < board->points; point++)
    inputs[point] =
        (int8_t)((board->stone[point] == own) - (board->stone[point] == opponent_of(own)));
  return true;
}

static void owners_of(const Game *game, uint8_t owners[GAME_MAX_CELLS]) {
  go_owners(&view(game)->board, owners);
}

/* A chain lives or dies whole, by the sum of the forecast over its stones. */
static void count_by_forecast(const Game *game, const Forecast *forecast, FinalCount *count) {
  const GoBoard *board = &view(game)->board;
  float kept[GO_SLOTS] = {0};
  for (int point = 0; point < board->points; point++) {
    if (board->stone[point] == BLACK) kept[board->chain[point]] += forecast->for_black[point];
    if (board->stone[point] == WHITE) kept[board->chain[point]] -= forecast->for_black[point];
  }
  GoSet dead = {0};
  for (int point = 0; point < board->points; point++)
    go_set_add_if(&dead, point, board->stone[point] != GO_EMPTY && kept[board->chain[point]] < 0);
  GoSet seki = {0};
  go_count_final(view(game), &dead, count->points, count->owners, &seki);
  count->dead.count = go_set_list(&dead, count->dead.dead);
}

static void forget_passes(Game *game) { ((GoPosition *)game)->status.passes = 0; }

static bool parse_move(const Game *game, const char *text, Move *move) {
  return go_parse_point(view(game)->board.size, text, move);
}

static MoveName name_move(const Game *game, Move move) {
  return go_name_point(view(game)->board.size, move);
}

/* Moves are named by the board's size alone. */
static const void *notation(const Game *game) {
  static const char by_size[GO_MAX_SIZE + 1] = {0};
  return &by_size[view(game)->board.size];
}

static Colour piece(const Game *game, int point) { return view(game)->board.stone[point]; }

static bool draw(const Game *game, char picture[GAME_PICTURE_BYTES], Error *error) {
  (void)error;
  const GoStatus *status = &view(game)->status;
  size_t length =
      go_draw_board(&view(game)->board, status->last[opponent_of(status->to_play)], picture);
  /* The picture names no winner, because dead stones may be left on the board. */
  (void)snprintf(picture + length, GAME_PICTURE_BYTES - length, "\n%s",
                 over(game) ? "The game is over" : game_status(game));
  return true;
}

const GameType go_game = {
    .bytes = sizeof(GoPosition),
    .init = init,
    .assign = assign,
    .release = release,
    .moves = list_moves,
    .candidates = list_candidates,
    .play = play,
    .play_out_of_turn = play_as,
    .undo = undo,
    .move_count = move_count,
    .turn = turn,
    .to_play = to_play,
    .over = over,
    .score = score,
    .settle = go_settle,
    .hash = hash,
    .info = info,
    .measure = measure,
    .inputs = inputs_of,
    .board_layout = &go_board_layout,
    .board_features = go_board_features,
    .owners = owners_of,
    .count_by_forecast = count_by_forecast,
    .forget_passes = forget_passes,
    .playouts = &go_playouts,
    .parse_move = parse_move,
    .name_move = name_move,
    .notation = notation,
    .piece = piece,
    .draw = draw,
};

static const char *const KO_RULES[] = {"positional", "situational", "simple", NULL};
static const char *const SCORINGS[] = {"area", "territory", NULL};

static const Option OPTIONS[] = {
    {OPTION(GoRules, size, OPTION_INTEGER), 9, GO_MIN_SIZE, GO_MAX_SIZE, "points along a side"},
    {OPTION(GoRules, komi, OPTION_NUMBER), 7.5, -1000, 1000, "points given to White"},
    {OPTION(GoRules, ko, OPTION_CHOICE), .help = "the ko rule", .choices = KO_RULES},
    {OPTION(GoRules, scoring, OPTION_CHOICE), .help = "how points are counted",
     .choices = SCORINGS},
    {OPTION(GoRules, suicide, OPTION_FLAG), .help = "allow suicide of two stones or more"},
    {OPTION(GoRules, handicap, OPTION_INTEGER), 0, 0, GO_MAX_HANDICAP,
     "black stones on the star points"},
    {OPTION(GoRules, compensation, OPTION_INTEGER), 0, 0, GO_MAX_POINTS,
     "more points for White in a count by area, for a handicap"},
    GAME_MAX_MOVES_OPTION(GoRules, "end the game here; by default 10 for each point"),
    {0},
};

static int usual_max_moves(const void *rules) {
  int size = ((const GoRules *)rules)->size, moves = 10 * size * size;
  return moves > 200 ? moves : 200;
}

static bool start(Game *game, const GameKind *kind, Error *error) {
  (void)kind;
  GoRules rules = view(game)->rules;
  if (rules.max_moves == 0) rules.max_moves = usual_max_moves(&rules);
  if (rules.handicap > 1 && rules.handicap > go_max_handicap(rules.size))
    return error_set(error, ERROR_MISUSE,
                     "go: handicap must be at most %d on a %dx%d board, not %d",
                     go_max_handicap(rules.size), rules.size, rules.size, rules.handicap);
  go_position_start((GoPosition *)game, &rules);
  return true;
}

const GameKind go_kind = {
    .name = "go",
    .about = "Go, on boards from 2x2 to 25x25",
    .type = &go_game,
    .options = OPTIONS,
    .rules_offset = offsetof(GoPosition, rules),
    .usual_max_moves = usual_max_moves,
    .start = start,
};
