#include "bindings/arena/lua_player.h"

#include <stdio.h>
#include <string.h>

#include "base/words.h"
#include "bindings/base/rng.h"
#include "bindings/games/position.h"
#include "os/clock.h"

/* The slots, in the order of a call: move(self, pos, rng). */
enum { MOVE, SELF, POSITION, STREAM };

static Decision read_decision(const LuaPlayer *player, const Game *game, Move *move, Error *error) {
  lua_State *L = player->L;
  if (lua_type(L, -1) != LUA_TSTRING) {
    error_set(error, ERROR_FAILURE, "%s: move returned %s%s, not a move or \"resign\"",
              player->origin, lua_isnil(L, -1) ? "" : "a ", luaL_typename(L, -1));
    return PLAYER_FAILS;
  }
  const char *text = lua_tostring(L, -1);
  bool whole = strlen(text) == lua_rawlen(L, -1);
  if (whole && game->type->parse_move(game, text, move)) return PLAYER_MOVES;
  if (whole && words_equal(text, "resign")) return PLAYER_RESIGNS;
  error_set(error, ERROR_FAILURE, "%s: move returned \"%.40s\", which is no move on this board",
            player->origin, text);
  return PLAYER_FAILS;
}

/* Pushes the slots from `first` on, with the agent's position set to `game`. */
static bool push_arguments(const LuaPlayer *player, const Game *game, int first, Error *error) {
  Game *own = lua_touserdata(player->L, player->slots + POSITION);
  if (!own->type || !game->type->assign(own, game)) return error_no_memory(error);
  for (int slot = first; slot <= STREAM; slot++) lua_pushvalue(player->L, player->slots + slot);
  return true;
}

static ErrorKind call(LuaPlayer *player, int arguments, int results, Limits limits) {
  control_swap_random(player->L, &player->random);
  ErrorKind kind = control_call(player->L, arguments, results, limits);
  control_swap_random(player->L, &player->random);
  return kind;
}

static Decision decide(Player *self, Game *game, Move *move, Error *error) {
  LuaPlayer *player = (LuaPlayer *)self;
  lua_State *L = player->L;
  const Control *control = control_of(L);
  double outside = control->outside_seconds, allowed = player->limits.seconds;
  double start = allowed > 0 ? os_wall_seconds() : 0;
  if (!push_arguments(player, game, MOVE, error)) return PLAYER_FAILS;
  ErrorKind kind = call(player, 3, 1, player->limits);
  self->outside_seconds += control->outside_seconds - outside;
  if (kind != ERROR_NONE) {
    pop_error(L, kind, error);
    return PLAYER_FAILS;
  }
  Decision decision = read_decision(player, game, move, error);
  lua_pop(L, 1);
  double taken = allowed > 0 ? os_wall_seconds() - start : 0;
  if (decision == PLAYER_FAILS || taken <= allowed + BUDGET_GRACE_SECONDS) return decision;
  error_set(error, ERROR_LIMIT, "%s: took %.1f seconds over a move, with %g allowed",
            player->origin, taken, allowed);
  return PLAYER_FAILS;
}

static Limits without_clock(Limits limits) {
  limits.seconds = 0;
  return limits;
}

/* Takes a DeadClaim to fill in, and then the slots from SELF on. */
static int read_claim(lua_State *L) {
  DeadClaim *claim = lua_touserdata(L, 1);
  const Game *game = check_position(L, 3);
  if (lua_getfield(L, 2, "dead_stones") == LUA_TNIL) return 0;
  lua_pushvalue(L, 2);
  lua_pushvalue(L, 3);
  lua_call(L, 2, 1);
  if (!lua_istable(L, -1) || lua_rawlen(L, -1) > GAME_MAX_CHOICES)
    return luaL_error(L, "dead_stones must return a list of points");
  for (int i = 1; lua_rawgeti(L, -1, i) != LUA_TNIL && i <= GAME_MAX_CHOICES; i++) {
    if (lua_type(L, -1) != LUA_TSTRING ||
        !game->type->parse_move(game, lua_tostring(L, -1), &claim->dead[claim->count++]))
      return luaL_error(L, "'%s', in its list of dead stones, is no point",
                        luaL_tolstring(L, -1, NULL));
    lua_pop(L, 1);
  }
  claim->made = true;
  return 0;
}

static bool claim_dead(Player *self, const Game *game, DeadClaim *claim, Error *error) {
  LuaPlayer *player = (LuaPlayer *)self;
  lua_State *L = player->L;
  if (!push_arguments(player, game, SELF, error)) return false;
  lua_pushcfunction(L, read_claim);
  lua_pushlightuserdata(L, claim);
  lua_rotate(L, -5, 2);
  ErrorKind kind = call(player, 4, 0, without_clock(player->limits));
  return kind == ERROR_NONE || pop_error(L, kind, error);
}

static int call_leave(lua_State *L) {
  if (lua_getfield(L, 1, "leave") == LUA_TNIL) return 0;
  lua_insert(L, 1);
  lua_call(L, 1, 0);
  return 0;
}

/* Only golua's own agents have anything to release. The result is known by now, so an error is
 * ignored. */
static void leave(Player *self) {
  const LuaPlayer *player = (LuaPlayer *)self;
  lua_pushcfunction(player->L, call_leave);
  lua_pushvalue(player->L, player->slots + SELF);
  if (protected_call(player->L, 1, 0) != ERROR_NONE) lua_pop(player->L, 1);
}

typedef struct {
  LuaPlayer *player;
  const Seat *seat;
} Start;

/* Takes the agent and a Start, and returns the slots' values. */
static int begin_game(lua_State *L) {
  const Start *given = lua_touserdata(L, 2);
  LuaPlayer *player = given->player;
  lua_getfield(L, 1, "begin");
  lua_pushvalue(L, 1);
  push_colour(L, given->seat->colour);
  lua_pushinteger(L, (lua_Integer)rng_branch(given->seat->rng, 0).state);
  lua_pushnumber(L, player->limits.seconds);
  lua_pushinteger(L, player->limits.instructions);
  lua_call(L, 5, 4);
  lua_replace(L, 2); /* a stand-in gives the real agent's move function, for errors to name */
  if (lua_toboolean(L, -2)) { /* one of golua's own, whose steps may still be a user's */
    player->limits.instructions = 0;
    if (!lua_toboolean(L, -1)) player->limits = (Limits){0};
    player->player.leave = leave;
  }
  lua_pop(L, 2);

  if (lua_getfield(L, -1, "move") != LUA_TFUNCTION) return luaL_error(L, "it has no move function");
  lua_Debug function;
  lua_pushvalue(L, lua_isfunction(L, 2) ? 2 : -1);
  lua_getinfo(L, ">S", &function);
  (void)snprintf(player->origin, sizeof player->origin, "%s:%d", function.short_src,
                 function.linedefined);
  lua_insert(L, -2);
  push_position(L, given->seat->start);
  push_rng(L, given->seat->rng);
  return LUA_PLAYER_SLOTS;
}

Player *lua_player_start(LuaPlayer *player, lua_State *L, int slots, const Seat *seat,
                         Error *error) {
  *player =
      (LuaPlayer){.player = {.decide = decide, .claim_dead = claim_dead, .origin = player->origin},
                  .L = L,
                  .slots = slots,
                  .limits = seat->limits};
  player->limits.inclusive = player->limits.traced = true;
  player->limits.held = &player->held;
  Start given = {player, seat};
  lua_pushcfunction(L, begin_game);
  lua_insert(L, -2);
  lua_pushlightuserdata(L, &given);
  ErrorKind kind = call(player, 2, LUA_PLAYER_SLOTS, without_clock(player->limits));
  if (kind != ERROR_NONE) {
    pop_error(L, kind, error);
    return NULL;
  }
  for (int slot = STREAM; slot >= MOVE; slot--) lua_replace(L, slots + slot);
  return &player->player;
}
