#include "bindings/games/lua_game.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/playouts.h"
#include "bindings/base/control.h"
#include "bindings/base/serial/format.h"
#include "bindings/games/lua_calls.h"

typedef struct {
  size_t state_at, choices_at; /* where its parts begin in the other two buffers */
  uint64_t hash;
  double points[2];
  int choice_count; /* 0 once the game is over */
  Move move;        /* that led here */
  uint8_t to_play, winner;
} Frame;

/* Even a const position has its `busy` written, by the one thread that has taken it. */
static LuaGame *own(const Game *game) { return (LuaGame *)game; }

static int move_count(const Game *game) {
  return (int)(own(game)->frames.length / sizeof(Frame)) - 1;
}

static const Frame *frame_at(const Game *game, int index) {
  return (const Frame *)own(game)->frames.bytes + index;
}

static const Frame *now(const Game *game) { return frame_at(game, move_count(game)); }

static const Move *choices_of(const Game *game) {
  return (const Move *)((const char *)own(game)->choices.bytes + now(game)->choices_at);
}

void lua_game_push_state(lua_State *L, const LuaGame *self) {
  size_t start = now(&self->game)->state_at;
  serial_decode_state(L, (const char *)self->states.bytes + start, self->states.length - start);
}

/* The work of one protected call, which gets this as its only argument. */
typedef struct {
  LuaGame *self;
  const char *function;
  const char *argument; /* after the state; may be NULL */
  void *result;
} Call;

/* Calls the call's function with a new copy of the present state. */
static const Call *call_rules(lua_State *L, int results) {
  const Call *call = lua_touserdata(L, 1);
  const LuaGame *self = call->self;
  lua_rules_push(L, self->rules);
  lua_getfield(L, -1, call->function);
  lua_remove(L, -2);
  lua_game_push_state(L, self);
  lua_pushstring(L, call->argument);
  lua_call(L, 2, results);
  return call;
}

/* A failure is the game's, unless its cause lies outside the game's code. */
static bool run(lua_CFunction body, Call call, Error *error) {
  LuaGame *self = call.self;
  lua_State *L = self->L;
  if (!lua_checkstack(L, 4)) return error_no_memory(error);
  lua_pushcfunction(L, body);
  lua_pushlightuserdata(L, &call);
  self->busy = true;
  MathRandom random = {0}; /* which math.random refuses to draw from */
  control_swap_random(L, &random);
  ErrorKind kind = control_call_user(L, 1, 0, 0);
  control_swap_random(L, &random);
  self->busy = false;
  if (kind == ERROR_NONE) return true;

  const char *message = lua_type(L, -1) == LUA_TSTRING ? lua_tostring(L, -1) : "unknown error";
  bool outside = kind == ERROR_MEMORY || kind == ERROR_INTERRUPTED || kind == ERROR_NEEDS_HOST;
  if (control_exhausted(L)) /* the limit is that of the agent that is trying moves */
    error_set(error, outside ? kind : ERROR_LIMIT, "in the game's code: %.600s", message);
  else
    error_set(error, outside ? kind : ERROR_GAME, "the game failed: %.600s", message);
  lua_pop(L, 1);
  return false;
}

static void read_choices(lua_State *L, LuaGame *self, Frame *frame) {
  frame->choice_count = lua_calls_count_moves(L);
  int entries = 0;
  for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) entries++;
  if (entries != frame->choice_count)
    luaL_error(L, "moves must return a list, without holes or other keys");
  Move moves[GAME_MAX_CHOICES];
  for (int i = 0; i < entries; i++) moves[i] = lua_calls_move(L, self->rules, i + 1);
  if (!buffer_append(&self->choices, moves, (size_t)entries * sizeof *moves)) raise_no_memory(L);
}

/* Whether the move after `played` others is the last that the game allows. */
static bool meets_limit(const LuaGame *self, int played) {
  return played + 1 >= self->rules->max_moves;
}

static int add_frame(lua_State *L) {
  const Call *call = lua_touserdata(L, 1);
  LuaGame *self = call->self;
  Frame *frame = call->result;
  lua_calls_begin(L, self->rules);
  if (self->frames.length == 0) {
    lua_getfield(L, RULES_TABLE, "start");
    lua_call(L, 0, 1);
  } else {
    lua_game_push_state(L, self);
    lua_calls_play(L, self->rules->names[frame->move].text);
  }
  Standing standing = lua_calls_examine(L);
  frame->to_play = (uint8_t)standing.to_play;
  frame->winner = (uint8_t)standing.winner;
  lua_calls_score(L, standing.winner, frame->points);
  if (!standing.decided && !meets_limit(self, move_count(&self->game)))
    read_choices(L, self, frame);
  serial_encode_state(L, RULES_STATE, &self->states);
  frame->hash = serial_hash_state((const char *)self->states.bytes + frame->state_at);
  if (!buffer_append(&self->frames, frame, sizeof *frame)) raise_no_memory(L);
  return 0;
}

static void drop_frame(LuaGame *self, const Frame *frame) {
  self->states.length = frame->state_at;
  self->choices.length = frame->choices_at;
}

static bool advance(LuaGame *self, Move move, Error *error) {
  Frame frame = {.state_at = self->states.length, .choices_at = self->choices.length, .move = move};
  size_t frames = self->frames.length;
  if (run(add_frame, (Call){self, .result = &frame}, error)) return true;
  drop_frame(self, &frame);
  self->frames.length = frames;
  return false;
}

bool lua_game_start(LuaGame *self, lua_State *L, Error *error) {
  self->L = L;
  return advance(self, 0, error);
}

static void init(Game *game) { *own(game) = (LuaGame){.game.type = &lua_game}; }

static bool assign(Game *game, const Game *source) {
  LuaGame *self = own(game);
  const LuaGame *other = own(source);
  if (!buffer_make_room(&self->frames, other->frames.length) ||
      !buffer_make_room(&self->states, other->states.length) ||
      !buffer_make_room(&self->choices, other->choices.length))
    return false;
  buffer_assign(&self->frames, &other->frames);
  buffer_assign(&self->states, &other->states);
  buffer_assign(&self->choices, &other->choices);
  self->L = other->L;
  if (self->rules == other->rules) return true;
  transitions_release(&self->transitions);
  lua_rules_drop(self->rules);
  self->rules = lua_rules_share(other->rules);
  return true;
}

static void release(Game *game) {
  LuaGame *self = own(game);
  lua_rules_drop(self->rules);
  buffer_release(&self->frames);
  buffer_release(&self->states);
  buffer_release(&self->choices);
  transitions_release(&self->transitions);
}

static bool over(const Game *game) { return now(game)->choice_count == 0; }

static int list_moves(const Game *game, Move moves[GAME_MAX_CHOICES]) {
  if (!over(game)) memcpy(moves, choices_of(game), (size_t)now(game)->choice_count * sizeof *moves);
  return now(game)->choice_count;
}

static bool undo(Game *game) {
  if (move_count(game) == 0) return false;
  drop_frame(own(game), now(game));
  own(game)->frames.length -= sizeof(Frame);
  return true;
}

/* A memo is the newest frame, its choices and its state. */
static bool write_memo(const Game *game, Buffer *memos) {
  const Frame *frame = now(game);
  const Buffer *states = &own(game)->states;
  return buffer_append(memos, frame, sizeof *frame) &&
         buffer_append(memos, choices_of(game), (size_t)frame->choice_count * sizeof(Move)) &&
         buffer_append(memos, (const char *)states->bytes + frame->state_at,
                       states->length - frame->state_at);
}

static bool play_memo(Game *game, const void *memo, size_t length, Error *error) {
  LuaGame *self = own(game);
  Frame frame;
  memcpy(&frame, memo, sizeof frame);
  frame.state_at = self->states.length;
  frame.choices_at = self->choices.length;
  const char *choices = (const char *)memo + sizeof frame;
  size_t choices_length = (size_t)frame.choice_count * sizeof(Move);
  if (buffer_append(&self->choices, choices, choices_length) &&
      buffer_append(&self->states, choices + choices_length,
                    length - sizeof frame - choices_length) &&
      buffer_append(&self->frames, &frame, sizeof frame))
    return true;
  drop_frame(self, &frame);
  return error_no_memory(error);
}

/* What a move leads to depends only on the state, unless it is the last that the limit allows. */
static bool can_remember(const LuaGame *self) {
  return self->remembers && !meets_limit(self, move_count(&self->game));
}

static const void *recall(const LuaGame *self, Move move, size_t *length) {
  if (!can_remember(self)) return NULL;
  return transitions_find(&self->transitions, now(&self->game)->hash, move, length);
}

static bool play_legal(LuaGame *self, Move move, Error *error) {
  size_t length = 0;
  const void *memo = recall(self, move, &length);
  if (memo) return play_memo(&self->game, memo, length, error);
  bool remembers = can_remember(self);
  uint64_t before = now(&self->game)->hash;
  if (!advance(self, move, error)) return false;
  if (remembers) transitions_note(&self->transitions, before, move, &self->game);
  return true;
}

static bool play(Game *game, Move move, Error *error) {
  for (int i = 0; i < now(game)->choice_count; i++)
    if (choices_of(game)[i] == move) return play_legal(own(game), move, error);
  return game_refuse(error, over(game) ? "the game is over" : "the move is not legal here");
}

typedef struct {
  Move first;
  bool renew;
  RandomPlay *play;
} Ending;

static int play_ending(lua_State *L) {
  const Call *call = lua_touserdata(L, 1);
  const LuaGame *self = call->self;
  const Ending *ending = call->result;
  lua_calls_begin(L, self->rules);
  lua_game_push_state(L, self);
  int most = self->rules->max_moves - move_count(&self->game);
  lua_calls_play_out(L, self->rules, ending->first, most, ending->renew, ending->play);
  return 0;
}

/* It follows the moves that are remembered, and learns one more. Only a small game is soon all
 * known, so at a second unknown move it leaves the rest to lua_calls_play_out. */
static bool play_at_random(Game *game, RandomPlay *random, Error *error) {
  LuaGame *self = own(game);
  for (int unknown = 0; !over(game);) {
    Turn turn = {choices_of(game)[rng_below(random->rng, now(game)->choice_count)],
                 now(game)->to_play};
    if (!buffer_append(random->turns, &turn, sizeof turn)) return error_no_memory(error);
    if (!recall(self, turn.move, &(size_t){0}) && ++unknown > 1) {
      Ending ending = {turn.move, !control_is_counting(self->L), random};
      return run(play_ending, (Call){self, .result = &ending}, error);
    }
    if (!play_legal(self, turn.move, error)) return false;
  }
  random->finished = true;
  random->winner = now(game)->winner;
  return true;
}

static Turn turn(const Game *game, int index) {
  return (Turn){frame_at(game, index + 1)->move, frame_at(game, index)->to_play};
}

static Colour to_play(const Game *game) { return now(game)->to_play; }

static Colour winner(const Game *game) { return now(game)->winner; }

static void score(const Game *game, double points[2]) {
  memcpy(points, now(game)->points, sizeof now(game)->points);
}

static uint64_t hash(const Game *game) { return now(game)->hash; }

static GameInfo info(const Game *game) { return own(game)->rules->info; }

static MovePlace place(const Game *game, Move move) {
  return own(game)->rules->places[2 * move + to_play(game)];
}

static bool parse_move(const Game *game, const char *text, Move *move) {
  return lua_rules_find(own(game)->rules, text, move);
}

static MoveName name_move(const Game *game, Move move) { return own(game)->rules->names[move]; }

/* Calls for a list of `count` numbers. */
static void call_for_numbers(lua_State *L, int count, double *numbers) {
  const Call *call = call_rules(L, 1);
  bool sound = lua_istable(L, 2) && lua_rawlen(L, 2) == (size_t)count;
  for (int i = 1; i <= count && sound; i++) {
    sound = lua_rawgeti(L, 2, i) == LUA_TNUMBER;
    numbers[i - 1] = lua_tonumber(L, -1);
    sound = sound && isfinite(numbers[i - 1]);
    lua_pop(L, 1);
  }
  if (!sound) luaL_error(L, "%s must return %d finite number(s)", call->function, count);
}

static int read_amounts(lua_State *L) {
  const Call *call = lua_touserdata(L, 1);
  call_for_numbers(L, call->self->rules->info.feature_count, call->result);
  return 0;
}

static int read_inputs(lua_State *L) {
  const Call *call = lua_touserdata(L, 1);
  int count = call->self->rules->info.inputs;
  int8_t *inputs = call->result;
  double numbers[GAME_MAX_INPUTS] = {0};
  call_for_numbers(L, count, numbers);
  for (int i = 0; i < count; i++) {
    double input = numbers[i];
    if (fabs(input) > GAME_INPUT_LIMIT || input != (int)input)
      luaL_error(L, "inputs must be whole numbers from -%d to %d, not %f", GAME_INPUT_LIMIT,
                 GAME_INPUT_LIMIT, input);
    inputs[i] = (int8_t)input;
  }
  return 0;
}

static bool measure(const Game *game, double amounts[GAME_MAX_FEATURES], Error *error) {
  const Frame *frame = now(game);
  if (own(game)->rules->evaluates)
    return run(read_amounts, (Call){own(game), "evaluate", NULL, amounts}, error);
  amounts[0] = frame->points[frame->to_play] - frame->points[opponent_of(frame->to_play)];
  return true;
}

static bool inputs_of(const Game *game, int8_t inputs[GAME_MAX_INPUTS], Error *error) {
  return run(read_inputs, (Call){own(game), "inputs", NULL, inputs}, error);
}

static int read_picture(lua_State *L) {
  const Call *call = call_rules(L, 1);
  (void)snprintf(call->result, GAME_PICTURE_BYTES, "%.4000s\n%s", luaL_checkstring(L, 2),
                 game_status(&call->self->game));
  return 0;
}

static bool draw(const Game *game, char picture[GAME_PICTURE_BYTES], Error *error) {
  return run(read_picture, (Call){own(game), "draw", NULL, picture}, error);
}

static int read_piece(lua_State *L) {
  const Call *call = call_rules(L, 1);
  *(Colour *)call->result = opt_colour(L, 2, NOBODY);
  return 0;
}

bool lua_game_piece_at(const Game *game, const char *point, Colour *colour, Error *error) {
  return run(read_piece, (Call){own(game), "at", point, colour}, error);
}

const GameType lua_game = {
    .bytes = sizeof(LuaGame),
    .init = init,
    .assign = assign,
    .release = release,
    .moves = list_moves,
    .play = play,
    .undo = undo,
    .write_memo = write_memo,
    .play_memo = play_memo,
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
    .place = place,
    .parse_move = parse_move,
    .name_move = name_move,
    .draw = draw,
    .play_at_random = play_at_random,
};
