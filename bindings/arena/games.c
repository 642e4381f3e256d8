#include "bindings/arena/games.h"

#include <string.h>

#include "bindings/base/parts.h"
#include "bindings/games/position.h"

#define GAMES_TYPE "golua.Games"

/* Its user values. The first log is this process's, and the rest are packed shares. */
enum { STARTS = 1, LOGS };

Games *push_blank_games(lua_State *L, const int entrant_count[2], int count) {
  Games *games = lua_newuserdatauv(L, sizeof *games + (size_t)count * sizeof(Pairing), 2);
  games->entrant_count[BLACK] = entrant_count[BLACK];
  games->entrant_count[WHITE] = entrant_count[WHITE];
  games->count = count;
  return games;
}

void finish_games(lua_State *L, int index) {
  lua_createtable(L, 1, 0);
  lua_insert(L, -2);
  lua_rawseti(L, -2, 1);
  lua_setiuservalue(L, index, LOGS);
  lua_setiuservalue(L, index, STARTS);
  lua_pushvalue(L, index);
  luaL_setmetatable(L, GAMES_TYPE);
}

static const Games *check_games(lua_State *L) { return luaL_checkudata(L, 1, GAMES_TYPE); }

static const char *push_log(lua_State *L, int log) {
  lua_getiuservalue(L, 1, LOGS);
  return lua_rawgeti(L, -1, log + 1) == LUA_TSTRING ? lua_tostring(L, -1) : lua_touserdata(L, -1);
}

static int length(lua_State *L) {
  lua_pushinteger(L, check_games(L)->count);
  return 1;
}

static void set_pair(lua_State *L, const char *name, const double values[2]) {
  lua_createtable(L, 0, 2);
  set_number(L, "black", values[BLACK]);
  set_number(L, "white", values[WHITE]);
  lua_setfield(L, -2, name);
}

static int get(lua_State *L) {
  const Games *games = check_games(L);
  const Pairing *pairing = &games->pairings[check_int(L, 2, 1, games->count) - 1];
  const Outcome *outcome = &pairing->outcome;
  const Move *moves = (const Move *)(push_log(L, pairing->log) + pairing->log_at);
  lua_getiuservalue(L, 1, STARTS);
  lua_rawgeti(L, -1, pairing->start + 1);
  const Game *start = check_position(L, lua_gettop(L));

  lua_createtable(L, 0, 8);
  set_number(L, "black", pairing->entrant[BLACK] + 1);
  set_number(L, "white", pairing->entrant[WHITE] + 1);
  set_text(L, "winner", colour_name(outcome->winner));
  set_pair(L, "points", outcome->points);
  set_pair(L, "seconds", outcome->seconds);
  set_moves(L, "moves", start, moves, outcome->moves);
  set_flag(L, "resigned", outcome->ending == ENDED_BY_RESIGNATION);
  if (outcome->ending == ENDED_BY_FORFEIT) {
    set_text(L, "forfeit", (const char *)(moves + outcome->moves));
    push_error_kind(L, outcome->fault);
    lua_setfield(L, -2, "fault");
  }
  return 1;
}

static int totals(lua_State *L) {
  const Games *games = check_games(L);
  lua_Integer counts[5] = {0};
  static const char *const names[5] = {"black", "white", "draws", "moves", "forfeits"};
  for (int i = 0; i < games->count; i++) {
    counts[games->pairings[i].outcome.winner]++;
    counts[3] += games->pairings[i].outcome.moves;
    counts[4] += games->pairings[i].outcome.ending == ENDED_BY_FORFEIT;
  }
  lua_createtable(L, 0, 5);
  for (int i = 0; i < 5; i++) set_number(L, names[i], (double)counts[i]);
  return 1;
}

/* For each game in turn, Black's result and Black's lead in points. */
static int outcomes(lua_State *L) {
  const Games *games = check_games(L);
  lua_createtable(L, games->count, 0);
  lua_createtable(L, games->count, 0);
  for (int i = 0; i < games->count; i++) {
    const Outcome *outcome = &games->pairings[i].outcome;
    lua_pushinteger(L, (outcome->winner == BLACK) - (outcome->winner == WHITE));
    lua_rawseti(L, -3, i + 1);
    push_points(L, outcome->points[BLACK] - outcome->points[WHITE]);
    lua_rawseti(L, -2, i + 1);
  }
  return 2;
}

/* points_of(games): Black's points in each game, and White's. */
static int points_of(lua_State *L) {
  const Games *games = check_games(L);
  for (Colour colour = BLACK; colour <= WHITE; colour++) {
    lua_createtable(L, games->count, 0);
    for (int i = 0; i < games->count; i++) {
      push_points(L, games->pairings[i].outcome.points[colour]);
      lua_rawseti(L, -2, i + 1);
    }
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

/* A matrix with a row for each of one colour's entrants, and false where no game was played. Its
 * columns are all their opponents, or those in a list. */
static int push_matrix(lua_State *L, Content content) {
  const Games *games = check_games(L);
  Colour colour = check_colour(L, 2), other = opponent_of(colour);
  bool listed = !lua_isnoneornil(L, 3);
  int rows = games->entrant_count[colour], opponents = games->entrant_count[other];
  int columns = listed ? check_list(L, 3, 0, INT_MAX) : opponents;
  lua_settop(L, 3);
  /* An opponent that is listed twice has the same cells in both columns. */
  int *opponent_in = push_scratch(L, (size_t)columns + opponents, sizeof *opponent_in);
  int *column_of = memset(opponent_in + columns, -1, (size_t)opponents * sizeof *column_of);
  for (int column = 0; column < columns; column++) {
    opponent_in[column] = listed ? item_int(L, 3, column + 1, 1, opponents) - 1 : column;
    column_of[opponent_in[column]] = column;
  }
  size_t cells = (size_t)rows * (size_t)columns;
  int *game_at = memset(push_scratch(L, cells, sizeof *game_at), -1, cells * sizeof *game_at);
  for (int i = 0; i < games->count; i++) {
    const int *entrant = games->pairings[i].entrant;
    if (column_of[entrant[other]] >= 0)
      game_at[(size_t)entrant[colour] * (size_t)columns + (size_t)column_of[entrant[other]]] = i;
  }

  lua_createtable(L, rows, 0);
  for (int row = 1; row <= rows; row++, game_at += columns) {
    lua_createtable(L, columns, 0);
    for (int column = 0; column < columns; column++) {
      int game = game_at[column_of[opponent_in[column]]];
      if (game < 0)
        lua_pushboolean(L, false);
      else
        push_cell(L, &games->pairings[game].outcome, colour, content);
      lua_rawseti(L, -2, column + 1);
    }
    lua_rawseti(L, -2, row);
  }
  return 1;
}

static int results(lua_State *L) { return push_matrix(L, RESULTS); }

static int scores(lua_State *L) { return push_matrix(L, OWN_POINTS); }

static int opponent_scores(lua_State *L) { return push_matrix(L, OPPOSING_POINTS); }

/* A packed share is a count, so many of these, and its log. Only the same build can read it. */
typedef struct {
  size_t number, log_at;
  Outcome outcome;
} PackedGame;

static int pack_share(lua_State *L) {
  const Games *games = check_games(L);
  size_t count = 0;
  for (int i = 0; i < games->count; i++) count += games->pairings[i].in_share;
  const char *log = push_log(L, 0);
  size_t log_bytes = lua_rawlen(L, -1), head = sizeof count + count * sizeof(PackedGame);
  luaL_Buffer packed;
  luaL_buffinitsize(L, &packed, head + log_bytes);
  luaL_addlstring(&packed, (const char *)&count, sizeof count);
  for (int i = 0; i < games->count; i++) {
    const Pairing *pairing = &games->pairings[i];
    PackedGame game = {(size_t)i, head + pairing->log_at, pairing->outcome};
    if (pairing->in_share) luaL_addlstring(&packed, (const char *)&game, sizeof game);
  }
  luaL_addlstring(&packed, log, log_bytes);
  luaL_pushresult(&packed);
  return 1;
}

static int add_share(lua_State *L) {
  Games *games = luaL_checkudata(L, 1, GAMES_TYPE);
  size_t length = 0, count = SIZE_MAX;
  const char *packed = luaL_checklstring(L, 2, &length);
  if (length >= sizeof count) memcpy(&count, packed, sizeof count);
  luaL_argcheck(L, count <= (length - sizeof count) / sizeof(PackedGame), 2,
                "not a share of games");
  lua_getiuservalue(L, 1, LOGS);
  int log = (int)lua_rawlen(L, -1);
  lua_pushvalue(L, 2);
  lua_rawseti(L, -2, log + 1);
  for (size_t i = 0; i < count; i++) {
    PackedGame game;
    memcpy(&game, packed + sizeof count + i * sizeof game, sizeof game);
    luaL_argcheck(L, game.number < (size_t)games->count, 2, "a share of another batch");
    Pairing *pairing = &games->pairings[game.number];
    pairing->log = log;
    pairing->log_at = game.log_at;
    pairing->outcome = game.outcome;
  }
  return 0;
}

/* has_forfeit(games, kind): whether any game was forfeited through an error of that kind. */
static int has_forfeit(lua_State *L) {
  const Games *games = check_games(L);
  ErrorKind kind = check_error_kind(L, 2);
  bool found = false;
  for (int i = 0; i < games->count; i++) found |= games->pairings[i].outcome.fault == kind;
  lua_pushboolean(L, found);
  return 1;
}

void bind_games(lua_State *L) {
  static const luaL_Reg metamethods[] = {{"__len", length}, {NULL, NULL}};
  static const luaL_Reg methods[] = {
      {"get", get},         {"totals", totals}, {"outcomes", outcomes},
      {"results", results}, {"scores", scores}, {"opponent_scores", opponent_scores},
      {NULL, NULL},
  };
  static const luaL_Reg functions[] = {{"pack_share", pack_share},
                                       {"add_share", add_share},
                                       {"has_forfeit", has_forfeit},
                                       {"points_of", points_of},
                                       {NULL, NULL}};
  define_type(L, GAMES_TYPE, metamethods, methods);
  luaL_setfuncs(L, functions, 0);
}
