#include "go/game.h"

#include <stdio.h>

#include "go/dead.h"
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
  const char *turn = status->to_play == BLACK ? "Black (X) to play" : "White (O) to play";
  (void)snprintf(picture + length, GAME_PICTURE_BYTES - length, "\n%s",
                 over(game) ? "The game is over" : turn);
}

const GameType go_game = {
    .name = "go",
    .bytes = sizeof(GoPosition),
    .init = init,
    .assign = assign,
    .release = release,
    .moves = list_moves,
    .play = play,
    .undo = undo,
    .move_count = move_count,
    .to_play = to_play,
    .over = over,
    .score = score,
    .settle = settle,
    .hash = hash,
    .parse_move = parse_move,
    .name_move = name_move,
    .draw = draw,
};
