#include "games/go/game.h"

#include <stdio.h>

#include "games/go/board_features.h"
#include "games/go/dead.h"
#include "games/go/evaluation.h"
#include "games/go/montecarlo.h"
#include "games/go/notation.h"
#include "games/go/score.h"

static const GoPosition *view(const Game *game) { return (const GoPosition *)game; }

bool go_read_point(const GoPosition *position, const char *text, Move *point, Error *error) {
  int size = position->board.size;
  if (go_parse_point(size, text, point) && *point != GO_PASS) return true;
  return error_set(error, ERROR_MISUSE, "'%s' is not a point of a %dx%d board", text, size, size);
}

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
  return go_position_play((GoPosition *)game, move, colour, error);
}

static bool play(Game *game, Move move, Error *error) {
  return play_as(game, move, to_play(game), error);
}

static bool undo(Game *game) { return go_position_undo((GoPosition *)game); }

static void score(const Game *game, double points[2]) {
  go_score(&view(game)->rules, &view(game)->board, view(game)->status.prisoners, points);
}

static void settle(const Game *game, const DeadClaim claims[2], double points[2]) {
  go_settle(view(game), claims, points);
}

static uint64_t hash(const Game *game) { return go_position_hash(view(game)); }

static GameInfo info(const Game *game) {
  const GoRules *rules = &view(game)->rules;
  return (GameInfo){.name = "go",
                    .move_range = GO_PASS + 1,
                    .columns = rules->size,
                    .rows = rules->size,
                    .cell_moves = 1,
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

static bool piece_at(const Game *game, const char *text, Colour *colour, Error *error) {
  Move point = GO_PASS;
  if (!go_read_point(view(game), text, &point, error)) return false;
  *colour = view(game)->board.stone[point];
  return true;
}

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
    .settle = settle,
    .hash = hash,
    .info = info,
    .measure = measure,
    .inputs = inputs_of,
    .board_layout = go_board_layout,
    .board_features = go_board_features,
    .owners = owners_of,
    .count_by_forecast = count_by_forecast,
    .forget_passes = forget_passes,
    .playouts = &go_playouts,
    .parse_move = parse_move,
    .name_move = name_move,
    .notation = notation,
    .piece_at = piece_at,
    .draw = draw,
};
