#include "go/game.h"

#include <stdio.h>

#include "go/dead.h"
#include "go/features.h"
#include "go/notation.h"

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

static const char *play(Game *game, Move move) {
  if (move != GO_PASS && move >= view(game)->board.points) return "the point is off the board";
  return go_position_play((GoPosition *)game, move, to_play(game));
}

static bool undo(Game *game) { return go_position_undo((GoPosition *)game); }

static void score(const Game *game, double points[2]) {
  go_score(&view(game)->rules, &view(game)->board, view(game)->status.prisoners, points);
}

static void settle(const Game *game, const Testimony testimony[2], double points[2]) {
  go_settle(view(game), testimony, points);
}

static uint64_t hash(const Game *game) { return go_position_hash(view(game)); }

static GameFacts facts(const Game *game) {
  const GoRules *rules = &view(game)->rules;
  return (GameFacts){.move_range = GO_PASS + 1,
                     .inputs = view(game)->board.points,
                     .full_score = view(game)->board.points,
                     .memoryless = rules->ko == GO_KO_SIMPLE && rules->scoring == GO_AREA,
                     .feature_count = GO_FEATURES,
                     .features = go_features};
}

static bool measure(const Game *game, double amounts[GAME_MAX_FEATURES], Error *error) {
  (void)error;
  go_measure(&view(game)->board, to_play(game), amounts);
  return true;
}

static bool parse_move(const Game *game, const char *text, Move *move) {
  return go_parse_point(view(game)->board.size, text, move);
}

static MoveName name_move(const Game *game, Move move) {
  return go_name_point(view(game)->board.size, move);
}

static void draw(const Game *game, char picture[GAME_PICTURE_BYTES]) {
  const GoStatus *status = &view(game)->status;
  size_t length =
      go_draw_board(&view(game)->board, status->last[opponent_of(status->to_play)], picture);
  /* It names no winner, since dead stones may be left. */
  (void)snprintf(picture + length, GAME_PICTURE_BYTES - length, "\n%s",
                 over(game) ? "The game is over" : game_status(game));
}

const GameType go_game = {
    .bytes = sizeof(GoPosition),
    .init = init,
    .assign = assign,
    .release = release,
    .moves = list_moves,
    .candidates = list_candidates,
    .play = play,
    .undo = undo,
    .move_count = move_count,
    .turn = turn,
    .to_play = to_play,
    .over = over,
    .score = score,
    .settle = settle,
    .hash = hash,
    .facts = facts,
    .measure = measure,
    .parse_move = parse_move,
    .name_move = name_move,
    .draw = draw,
};
