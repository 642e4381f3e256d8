#include "bindings/arena/isolated.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/buffer.h"
#include "bindings/arena/fork.h"
#include "bindings/base/parts.h"
#include "bindings/games/lua_game.h"
#include "bindings/os/process.h"

/* Without a clock, a process is given several times as long as its instructions should take. */
#define PATIENCE_SECONDS 20.0
#define LEAST_PATIENCE_SECONDS 2.0

/* With a clock, the process should stop itself first, and so be able to name the line. */
#define CLOCK_MARGIN_SECONDS (2 * BUDGET_GRACE_SECONDS)

/* The most that call_isolated may return. */
enum { MOST_RESULT_BYTES = 256 << 20 };

typedef struct {
  bool claim; /* of dead stones, in place of a move */
  int moves;  /* have been played since the last question, and follow this */
} Question;

typedef struct {
  Decision decision;
  Move move;
  bool searches; /* it is one of golua's own, and only its steps are limited */
  bool trusted;  /* its code has used nothing that could damage the Lua state */
  char origin[sizeof((LuaPlayer *)0)->origin];
  union {
    Error error;
    DeadClaim claim;
  };
} Answer;

typedef struct {
  Player player;
  lua_State *L;
  int slots;
  Seat seat;
  bool rules_in_lua, unhurried;
  int told; /* how many of the game's moves the process knows */
  double seconds;
  Answer answer;
  char origin[sizeof((LuaPlayer *)0)->origin];
  Process process;
} Isolated;

static double patience(Limits limits) {
  return fmax(LEAST_PATIENCE_SECONDS,
              PATIENCE_SECONDS * (double)limits.instructions / BUDGET_INSTRUCTIONS);
}

/* Stops the process, and says why it gave no answer. */
static bool explain(Process *process, int failure, double seconds, Error *error) {
  process_stop(process);
  if (failure == ECANCELED) return error_interrupted(error);
  if (failure == ETIMEDOUT)
    return error_set(error, ERROR_LIMIT,
                     "its process was stopped after %.3g seconds with no answer", seconds);
  if (failure == EPROTO) return error_set(error, ERROR_FAILURE, "its process answered nonsense");
  if (process->signal)
    return error_set(error, ERROR_FAILURE, "its process was killed by signal %d", process->signal);
  return error_set(error, ERROR_FAILURE, "its process ended without an answer");
}

/* That is the machine's fault and not the agent's, so it stops the batch. */
static bool explain_no_start(int failure, Error *error) {
  return error_set(error, ERROR_MEMORY, "no process could be started for it (error %d)", failure);
}

/* ---- In the process ---- */

static bool catch_up(Game *game, int moves, Error *error) {
  for (; moves > 0; moves--) {
    Move move = 0;
    if (!process_hear(&move, sizeof move)) return error_interrupted(error);
    if (!game->type->play(game, move, error)) return false;
  }
  return true;
}

static void answer_question(Player *player, Game *game, bool claim, Answer *answer) {
  Error error;
  answer->claim.made = false;
  answer->claim.count = 0;
  if (claim)
    answer->decision =
        player->claim_dead(player, game, &answer->claim, &error) ? PLAYER_MOVES : PLAYER_FAILS;
  else
    answer->decision = player->decide(player, game, &answer->move, &error);
  if (answer->decision == PLAYER_FAILS) answer->error = error;
}

static void serve(void *context) {
  Isolated *self = context;
  Answer *answer = &self->answer;
  Game *game = (Game *)self->seat.start; /* this process has its own copy */
  LuaPlayer own;
  Player *player = lua_player_start(&own, self->L, self->slots, &self->seat, &answer->error);
  answer->decision = player ? PLAYER_MOVES : PLAYER_FAILS;
  answer->searches = own.limits.instructions == 0;
  memcpy(answer->origin, own.origin, sizeof own.origin);
  for (Question question;;) {
    answer->trusted = !control_of(self->L)->distrusted;
    if (!fork_tell(self->L, answer, sizeof *answer) || answer->decision == PLAYER_FAILS) return;
    if (!process_hear(&question, sizeof question)) return;
    answer->decision = PLAYER_FAILS;
    if (!catch_up(game, question.moves, &answer->error)) continue;
    answer_question(player, game, question.claim, answer);
  }
}

/* ---- In the referee's process ---- */

/* A failure is the agent's own, unless it is believably that of the game's code. */
static bool take_error(Isolated *self, Error *error) {
  Error *reported = &self->answer.error;
  bool kept = reported->kind == ERROR_LIMIT || reported->kind == ERROR_NEEDS_HOST ||
              (reported->kind == ERROR_UNREADY && !self->seat.answerable) ||
              (reported->kind == ERROR_GAME && self->rules_in_lua && self->answer.trusted);
  reported->message[sizeof reported->message - 1] = '\0';
  return error_set(error, kept ? reported->kind : ERROR_FAILURE, "%s", reported->message);
}

static bool receive(Isolated *self, double seconds, Error *error) {
  Answer *answer = &self->answer;
  int failure = fork_hear(self->L, &self->process, answer, sizeof *answer, seconds);
  if (!failure && (unsigned)answer->decision > PLAYER_FAILS) failure = EPROTO;
  if (failure) return explain(&self->process, failure, seconds, error);
  double used = process_seconds(&self->process);
  if (self->player.decide && used > self->seconds)
    self->player.outside_seconds += used - self->seconds;
  self->seconds = used;
  return answer->decision != PLAYER_FAILS || take_error(self, error);
}

static bool ask(Isolated *self, const Game *game, bool claim, Error *error) {
  double clock = self->seat.limits.seconds, seconds = patience(self->seat.limits);
  if (clock > 0) seconds = claim ? fmin(seconds, clock + 5) : clock + CLOCK_MARGIN_SECONDS;
  if (clock <= 0 && self->unhurried) seconds = INFINITY;
  int count = game->type->move_count(game);
  Question question;
  memset(&question, 0, sizeof question);
  question.claim = claim;
  question.moves = count - self->told;
  Buffer message = {0};
  bool made = buffer_append(&message, &question, sizeof question);
  for (; made && self->told < count; self->told++) {
    Move move = game->type->turn(game, self->told).move;
    made = buffer_append(&message, &move, sizeof move);
  }
  int failure = made ? process_write(&self->process, message.bytes, message.length,
                                     fork_wait(self->L, seconds))
                     : 0;
  buffer_release(&message);
  if (!made) return error_no_memory(error);
  return failure ? explain(&self->process, failure, seconds, error) : receive(self, seconds, error);
}

/* Whether the game has a move of that number. The referee asks only whether a move is legal. */
static bool is_move(const Game *game, Move move) {
  Move parsed = 0;
  return move < game->type->info(game).move_range &&
         game->type->parse_move(game, game->type->name_move(game, move).text, &parsed) &&
         parsed == move;
}

static Decision decide(Player *player, Game *game, Move *move, Error *error) {
  Isolated *self = (Isolated *)player;
  if (!ask(self, game, false, error)) return PLAYER_FAILS;
  *move = self->answer.move;
  if (self->answer.decision == PLAYER_RESIGNS || is_move(game, *move)) return self->answer.decision;
  explain(&self->process, EPROTO, 0, error);
  return PLAYER_FAILS;
}

static bool claim_dead(Player *player, const Game *game, DeadClaim *claim, Error *error) {
  Isolated *self = (Isolated *)player;
  if (!ask(self, game, true, error)) return false;
  const DeadClaim *given = &self->answer.claim;
  bool sound = given->count >= 0 && given->count <= GAME_MAX_CHOICES;
  for (int i = 0; sound && i < given->count; i++) sound = is_move(game, given->dead[i]);
  if (!sound) return explain(&self->process, EPROTO, 0, error);
  *claim = *given;
  return true;
}

static void leave(Player *player) {
  process_stop(&((Isolated *)player)->process);
  free(player);
}

Player *isolated_player_start(lua_State *L, int slots, const Seat *seat, Error *error) {
  Isolated *self = calloc(1, sizeof *self);
  if (!self) {
    lua_pop(L, 1);
    error_no_memory(error);
    return NULL;
  }
  self->L = L;
  self->slots = slots;
  self->seat = *seat;
  self->rules_in_lua = lua_game_of(seat->start) != NULL;
  self->told = seat->start->type->move_count(seat->start);
  int failure = fork_start(&self->process, L, seat->limits, serve, self);
  lua_pop(L, 1);
  if (failure ? !explain_no_start(failure, error) : !receive(self, patience(seat->limits), error)) {
    leave(&self->player);
    return NULL;
  }
  self->unhurried = seat->patient && self->answer.searches;
  memcpy(self->origin, self->answer.origin, sizeof self->origin - 1);
  self->player =
      (Player){.decide = decide, .claim_dead = claim_dead, .leave = leave, .origin = self->origin};
  return &self->player;
}

/* ---- One call in a process of its own ---- */

typedef struct {
  size_t kind;   /* an ErrorKind */
  size_t length; /* of the text that follows */
} Returned;

static void call_function(void *context) {
  lua_State *L = context;
  Returned returned = {.kind = protected_call(L, 0, 1)};
  const char *text = lua_type(L, -1) == LUA_TSTRING ? lua_tolstring(L, -1, &returned.length) : "";
  if (fork_tell(L, &returned, sizeof returned)) process_tell(text, returned.length);
}

/* call_isolated(f) returns the string that f returns, or else nil, why it gave none, and whether
 * that was misuse. */
static int call_isolated(lua_State *L) {
  luaL_checktype(L, 1, LUA_TFUNCTION);
  lua_settop(L, 1);
  Limits limits = control_of(L)->in_force;
  double seconds = patience(limits);
  Process *process = push_process(L);
  lua_pushvalue(L, 1);
  Error error;
  int failure = fork_start(process, L, limits, call_function, L);
  if (failure) {
    process_stop(process);
    explain_no_start(failure, &error);
    return raise_error(L, &error);
  }

  Returned returned = {0};
  failure = fork_hear(L, process, &returned, sizeof returned, seconds);
  if (!failure && returned.length > MOST_RESULT_BYTES) failure = EPROTO;
  char *text = push_scratch(L, failure ? 0 : returned.length, 1);
  if (!failure) failure = process_read(process, text, returned.length, fork_wait(L, seconds));
  lua_pushnil(L);
  if (failure) {
    explain(process, failure, seconds, &error);
    if (error.kind == ERROR_INTERRUPTED) return raise_error(L, &error);
    lua_pushstring(L, error.message);
    return 2;
  }
  process_stop(process);
  lua_pushlstring(L, text, returned.length);
  if (returned.kind == ERROR_NONE) return 1;
  lua_pushboolean(L, returned.kind == ERROR_MISUSE);
  return 3;
}

/* distrust() says that users' code is about to do what could harm an opponent in the same process,
 * or must not be done twice.
 */
static int distrust(lua_State *L) {
  Control *control = control_of(L);
  if (control->shared) _Exit(0);
  control->distrusted = true;
  return 0;
}

void bind_isolated(lua_State *L) {
  static const luaL_Reg functions[] = {
      {"call_isolated", call_isolated}, {"distrust", distrust}, {NULL, NULL}};
  luaL_setfuncs(L, functions, 0);
}
