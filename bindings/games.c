#include "games.h"

#define GAMES_TYPE "golua.Games"

enum { STARTS = 1, LOG }; /* its user values */

Games *push_blank_games(lua_State *L, const int entrant_count[2], int count) {
  Games *games = lua_newuserdatauv(L, sizeof *games + (size_t)count * sizeof(Fixture), 2);
  games->entrant_count[BLACK] = entrant_count[BLACK];
  games->entrant_count[WHITE] = entrant_count[WHITE];
  games->count = count;
  return games;
}

void finish_games(lua_State *L, int index) {
  lua_setiuservalue(L, index, LOG);
  lua_setiuservalue(L, index, STARTS);
  lua_pushvalue(L, index);
  luaL_setmetatable(L, GAMES_TYPE);
}

static const Games *check_games(lua_State *L) { return luaL_checkudata(L, 1, GAMES_TYPE); }

static int length(lua_State *L) {
  lua_pushinteger(L, check_games(L)->count);
  return 1;
}

static void push_pair(lua_State *L, const double values[2]) {
  lua_createtable(L, 0, 2);
  for (Colour colour = BLACK; colour <= WHITE; colour++) {
    push_points(L, values[colour]);
    lua_setfield(L, -2, colour_name(colour));
  }
}

static int get(lua_State *L) {
  const Games *games = check_games(L);
  const Fixture *fixture = &games->fixtures[check_int(L, 2, 1, games->count) - 1];
  const Outcome *outcome = &fixture->outcome;
  lua_getiuservalue(L, 1, LOG);
  const Move *moves = (const Move *)((const char *)lua_touserdata(L, -1) + fixture->log_at);
  lua_getiuservalue(L, 1, STARTS);
  lua_rawgeti(L, -1, fixture->start + 1);
  const Game *start = check_position(L, lua_gettop(L));

  lua_createtable(L, 0, 8);
  for (Colour colour = BLACK; colour <= WHITE; colour++) {
    lua_pushinteger(L, fixture->entrant[colour] + 1);
    lua_setfield(L, -2, colour_name(colour));
  }
  push_colour(L, outcome->winner);
  lua_setfield(L, -2, "winner");
  push_pair(L, outcome->points);
  lua_setfield(L, -2, "points");
  push_pair(L, outcome->seconds);
  lua_setfield(L, -2, "seconds");
  push_moves(L, start, moves, outcome->moves);
  lua_setfield(L, -2, "moves");
  lua_pushboolean(L, outcome->ending == ENDED_BY_RESIGNATION);
  lua_setfield(L, -2, "resigned");
  if (outcome->ending == ENDED_BY_FORFEIT) {
    lua_pushstring(L, (const char *)(moves + outcome->moves));
    lua_setfield(L, -2, "forfeit");
  }
  return 1;
}

static int totals(lua_State *L) {
  const Games *games = check_games(L);
  lua_Integer counts[5] = {0};
  static const char *const names[5] = {"black", "white", "draws", "moves", "forfeits"};
  for (int i = 0; i < games->count; i++) {
    counts[games->fixtures[i].outcome.winner]++;
    counts[3] += games->fixtures[i].outcome.moves;
    counts[4] += games->fixtures[i].outcome.ending == ENDED_BY_FORFEIT;
  }
  lua_createtable(L, 0, 5);
  for (int i = 0; i < 5; i++) {
    lua_pushinteger(L, counts[i]);
    lua_setfield(L, -2, names[i]);
  }
  return 1;
}

/* For each game in turn, Black's result and Black's lead in points. */
static int outcomes(lua_State *L) {
  const Games *games = check_games(L);
  lua_createtable(L, games->count, 0);
  lua_createtable(L, games->count, 0);
  for (int i = 0; i < games->count; i++) {
    const Outcome *outcome = &games->fixtures[i].outcome;
    lua_pushinteger(L, (outcome->winner == BLACK) - (outcome->winner == WHITE));
    lua_rawseti(L, -3, i + 1);
    push_points(L, outcome->points[BLACK] - outcome->points[WHITE]);
    lua_rawseti(L, -2, i + 1);
  }
  return 2;
}

typedef enum { RESULTS, OWN_POINTS, OPPOSING_POINTS } Content;

static void push_cell(lua_State *L, const Outcome *outcome, Colour colour, Content content) {
  static const int results[2][3] = {{1, -1, 0}, {-1, 1, 0}}; /* by colour and winner */
  if (content == RESULTS)
    lua_pushinteger(L, results[colour][outcome->winner]);
  else
    push_points(L, outcome->points[content == OWN_POINTS ? colour : opponent_of(colour)]);
}

/* A matrix with a row for each of one colour's entrants, and false where no game was played. */
static int push_matrix(lua_State *L, Content content) {
  const Games *games = check_games(L);
  Colour colour = check_colour(L, 2);
  int rows = games->entrant_count[colour], columns = games->entrant_count[opponent_of(colour)];
  size_t cells = (size_t)rows * (size_t)columns;
  int *game_at = push_scratch(L, cells, sizeof *game_at);
  for (size_t i = 0; i < cells; i++) game_at[i] = -1;
  for (int i = 0; i < games->count; i++) {
    const int *entrant = games->fixtures[i].entrant;
    game_at[(size_t)entrant[colour] * (size_t)columns + (size_t)entrant[opponent_of(colour)]] = i;
  }

  lua_createtable(L, rows, 0);
  for (int row = 1; row <= rows; row++) {
    lua_createtable(L, columns, 0);
    for (int column = 1; column <= columns; column++, game_at++) {
      if (*game_at < 0)
        lua_pushboolean(L, false);
      else
        push_cell(L, &games->fixtures[*game_at].outcome, colour, content);
      lua_rawseti(L, -2, column);
    }
    lua_rawseti(L, -2, row);
  }
  return 1;
}

static int results(lua_State *L) { return push_matrix(L, RESULTS); }

static int scores(lua_State *L) { return push_matrix(L, OWN_POINTS); }

static int opponent_scores(lua_State *L) { return push_matrix(L, OPPOSING_POINTS); }

void bind_games(lua_State *L) {
  static const luaL_Reg metamethods[] = {{"__len", length}, {NULL, NULL}};
  static const luaL_Reg methods[] = {
      {"get", get},         {"totals", totals}, {"outcomes", outcomes},
      {"results", results}, {"scores", scores}, {"opponent_scores", opponent_scores},
      {NULL, NULL},
  };
  define_type(L, GAMES_TYPE, metamethods, methods);
}
