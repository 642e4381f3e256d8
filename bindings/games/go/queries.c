/* golua.Position in Go: what agents ask about the board. Each query answers for the whole board in
 * one call, and lists points in board order. */
#include <string.h>

#include "bindings/base/control.h"
#include "bindings/base/objects.h"
#include "bindings/base/parts.h"
#include "bindings/base/rng.h"
#include "bindings/games/go/position.h"
#include "games/go/ladder.h"
#include "games/go/playout.h"
#include "games/go/tactics.h"

static void push_chain(lua_State *L, const GoPosition *position, int stone,
                       const GoSet *liberties) {
  GoSet stones = {0};
  Colour colour = position->board.stone[stone];
  go_chain_stones(&position->board, stone, &stones);
  lua_createtable(L, 0, 3);
  set_text(L, "colour", colour_name(colour));
  push_set(L, position, &stones);
  lua_setfield(L, -2, "stones");
  push_set(L, position, liberties);
  lua_setfield(L, -2, "liberties");
}

static int chains(lua_State *L) {
  const GoPosition *position = check_go(L, 1);
  control_charge(L, position->board.points);
  const GoBoard *board = &position->board;
  Colour colour = opt_colour(L, 2, NOBODY);
  int most = opt_int(L, 3, 0, INT_MAX, GO_MAX_POINTS), count = 0;
  GoSet heads = {0};
  lua_newtable(L);
  for (int point = 0; point < board->points; point++) {
    if (board->stone[point] == GO_EMPTY || (colour != NOBODY && board->stone[point] != colour))
      continue;
    if (!go_set_add_if(&heads, board->chain[point], true)) continue;
    GoSet liberties = {0};
    if (go_chain_liberties(board, point, &liberties) > most) continue;
    push_chain(L, position, point, &liberties);
    lua_rawseti(L, -2, ++count);
  }
  return 1;
}

static int chain_at(lua_State *L) {
  const GoPosition *position = check_go(L, 1);
  int point = check_cell(L, 2, &position->game);
  if (position->board.stone[point] == GO_EMPTY) {
    lua_pushnil(L);
    return 1;
  }
  GoSet liberties = {0};
  go_chain_liberties(&position->board, point, &liberties);
  push_chain(L, position, point, &liberties);
  return 1;
}

/* Pushes a number for each legal point, leaving out those where it is 0. */
static void push_counts(lua_State *L, const GoPosition *position, Colour colour, const int *values,
                        int room) {
  control_charge(L, 10 * position->board.points);
  lua_createtable(L, 0, room);
  push_move_names(L, &position->game);
  int names = lua_gettop(L);
  for (int point = 0; point < position->board.points; point++) {
    if (values[point] == 0 || go_position_refusal(position, point, colour)) continue;
    push_known_move(L, names, &position->game, (Move)point);
    lua_pushinteger(L, values[point]);
    lua_rawset(L, -4);
  }
  lua_pop(L, 1);
  mark_as_object(L);
}

typedef void Measure(const GoBoard *board, Colour colour, int values[GO_MAX_POINTS]);

static int push_measures(lua_State *L, Measure *measure, bool most_points) {
  const GoPosition *position = check_go(L, 1);
  Colour colour = opt_colour(L, 2, position->status.to_play);
  int values[GO_MAX_POINTS];
  memset(values, 0, (size_t)position->board.points * sizeof *values);
  measure(&position->board, colour, values);
  push_counts(L, position, colour, values, most_points ? position->board.empty_count : 0);
  return 1;
}

static int ladders(lua_State *L) {
  const GoPosition *position = check_go(L, 1);
  control_charge(L, 10 * position->board.points);
  Colour colour = opt_colour(L, 2, position->status.to_play);
  int caught[GO_MAX_POINTS], saved[GO_MAX_POINTS];
  GoPosition scratch;
  go_game.init(&scratch.game);
  bool read = go_position_assign(&scratch, position) && go_ladders(&scratch, colour, caught, saved);
  go_game.release(&scratch.game);
  if (!read) return raise_no_memory(L);
  push_counts(L, position, colour, caught, 0);
  push_counts(L, position, colour, saved, 0);
  return 2;
}

static int captures(lua_State *L) { return push_measures(L, go_captures, false); }

static int liberties_after(lua_State *L) { return push_measures(L, go_liberties_after, true); }

static int eyes(lua_State *L) {
  const GoPosition *position = check_go(L, 1);
  control_charge(L, position->board.points);
  const GoBoard *board = &position->board;
  Colour colour = opt_colour(L, 2, position->status.to_play);
  lua_newtable(L);
  for (int point = 0; point < board->points; point++) {
    if (board->stone[point] != GO_EMPTY || !go_board_eye(board, point, colour)) continue;
    push_move(L, &position->game, (Move)point);
    lua_pushboolean(L, true);
    lua_rawset(L, -3);
  }
  mark_as_object(L);
  return 1;
}

static int neighbours(lua_State *L) {
  const GoPosition *position = check_go(L, 1);
  const uint16_t *beside = position->board.neighbours[check_cell(L, 2, &position->game)];
  GoSet on_board = {0};
  for (int k = 0; k < 4; k++) go_set_add_if(&on_board, beside[k], beside[k] != GO_NOWHERE);
  push_set(L, position, &on_board);
  return 1;
}

/* playouts(pos, count, rng) scores each, and returns Black's wins and the moves made in all. */
static int playouts(lua_State *L) {
  const GoPosition *position = check_go(L, 1);
  int count = check_int(L, 2, 0, 1000000);
  Rng *rng = check_rng(L, 3);
  lua_Integer wins = 0, moves = 0;
  for (int i = 0; i < count; i++) {
    Move log[GO_PLAYOUT_SPAN * GO_MAX_POINTS];
    GoPlayout end = {position->status.to_play, GO_PLAYOUT_SPAN * position->board.points, rng,
                     .moves = log};
    go_play_out(&position->board, NULL, &end);
    moves += end.count;
    wins += end.lead > position->rules.komi;
  }
  lua_pushinteger(L, wins);
  lua_pushinteger(L, moves);
  return 2;
}

void bind_go_queries(lua_State *L) {
  static const luaL_Reg methods[] = {
      {"chains", chains},
      {"ladders", ladders},
      {"chain", chain_at},
      {"captures", captures},
      {"eyes", eyes},
      {"neighbours", neighbours},
      {"liberties_after", liberties_after},
      {NULL, NULL},
  };
  add_methods(L, POSITION_TYPE, methods);
  set_function(L, "playouts", playouts);
}
