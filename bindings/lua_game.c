#include "lua_game.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "control.h"
#include "plain.h"
#include "types.h"

typedef struct {
  size_t state_at, choices_at; /* where its parts begin in the other two buffers */
  uint64_t hash;
  double points[2];
  int choice_count; /* 0 once the game is over */
  Move move;        /* that led here */
  uint8_t to_play, winner;
} Frame;

/* Even a const position has its `busy` and `fault` written, by the one thread that has taken it. */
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

/* The work of one protected call, which gets this as its only argument. */
typedef struct {
  LuaGame *self;
  const char *function;
  const char *argument; /* after the state; may be NULL */
  void *result;
} Errand;

/* Calls the errand's function with a new copy of the present state. */
static const Errand *call_rules(lua_State *L, int results) {
  const Errand *errand = lua_touserdata(L, 1);
  const LuaGame *self = errand->self;
  lua_rules_push(L, self->rules, errand->function);
  if (self->frames.length > 0)
    plain_unpack(L, (const char *)self->states.bytes + now(&self->game)->state_at);
  else
    lua_pushnil(L);
  lua_pushstring(L, errand->argument);
  lua_call(L, 2, results);
  return errand;
}

/* NULL, or the fault. */
static const char *run(lua_CFunction body, Errand errand) {
  LuaGame *self = errand.self;
  lua_State *L = self->L;
  if (!lua_checkstack(L, 4)) return ERROR_NO_MEMORY;
  lua_pushcfunction(L, body);
  lua_pushlightuserdata(L, &errand);
  self->busy = true;
  int status = control_call_user(L, 1, 0, CONTROL_INSTRUCTION_LIMIT);
  self->busy = false;
  if (status == LUA_OK) return NULL;
  (void)snprintf(self->fault, sizeof self->fault, "%s%s",
                 control_exhausted(L) ? GAME_STOPPED : GAME_FAULT,
                 lua_type(L, -1) == LUA_TSTRING ? lua_tostring(L, -1) : "unknown error");
  lua_pop(L, 1);
  return self->fault;
}

static void read_choices(lua_State *L, int list, LuaGame *self, Frame *frame) {
  if (lua_rawlen(L, list) > GAME_MAX_CHOICES)
    luaL_error(L, "moves may list at most %d moves", GAME_MAX_CHOICES);
  frame->choice_count = (int)lua_rawlen(L, list);
  int entries = 0;
  for (lua_pushnil(L); lua_next(L, list); lua_pop(L, 1)) entries++;
  if (entries != frame->choice_count)
    luaL_error(L, "moves must return a list, without holes or other keys");
  for (int i = 1; i <= frame->choice_count; i++) {
    Move move = 0;
    if (lua_rawgeti(L, list, i) != LUA_TSTRING ||
        !lua_rules_find(self->rules, lua_tostring(L, -1), &move)) {
      const char *kind = luaL_typename(L, -1);
      luaL_error(L, "moves lists the %s '%s', which is not in all_moves", kind,
                 luaL_tolstring(L, -1, NULL));
    }
    if (!buffer_append(&self->choices, &move, sizeof move)) luaL_error(L, ERROR_NO_MEMORY);
    lua_pop(L, 1);
  }
}

static int add_frame(lua_State *L) {
  enum { STATE = 2, CHOICES, TO_PLAY, WINNER, POINTS };
  const Errand *errand = call_rules(L, 6);
  LuaGame *self = errand->self;
  Frame *frame = errand->result;
  frame->to_play = (uint8_t)check_colour(L, TO_PLAY);
  frame->winner = (uint8_t)opt_colour(L, WINNER, NOBODY);
  for (Colour colour = BLACK; colour <= WHITE; colour++)
    frame->points[colour] = luaL_checknumber(L, POINTS + (int)colour);
  luaL_checktype(L, CHOICES, LUA_TTABLE);
  if (move_count(&self->game) + 1 < self->rules->max_moves) read_choices(L, CHOICES, self, frame);
  frame->hash = plain_pack(L, STATE, &self->states);
  if (!buffer_append(&self->frames, frame, sizeof *frame)) luaL_error(L, ERROR_NO_MEMORY);
  return 0;
}

static void drop_frame(LuaGame *self, const Frame *frame) {
  self->states.length = frame->state_at;
  self->choices.length = frame->choices_at;
}

static const char *advance(LuaGame *self, const char *function, Move move) {
  Frame frame = {.state_at = self->states.length, .choices_at = self->choices.length, .move = move};
  size_t frames = self->frames.length;
  const char *fault =
      run(add_frame, (Errand){self, function, self->rules->names[move].text, &frame});
  if (!fault) return NULL;
  drop_frame(self, &frame);
  self->frames.length = frames;
  return fault;
}

static void init(Game *game) {
  LuaGame *self = (LuaGame *)game;
  self->game.type = &lua_game;
  self->rules = NULL;
  self->busy = false;
  self->frames = self->states = self->choices = (Buffer){0};
}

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
}

static bool over(const Game *game) { return now(game)->choice_count == 0; }

static int list_moves(const Game *game, Move moves[GAME_MAX_CHOICES]) {
  if (!over(game)) memcpy(moves, choices_of(game), (size_t)now(game)->choice_count * sizeof *moves);
  return now(game)->choice_count;
}

static const char *play(Game *game, Move move) {
  for (int i = 0; i < now(game)->choice_count; i++)
    if (choices_of(game)[i] == move) return advance(own(game), "play", move);
  return over(game) ? "the game is over" : "the move is not legal here";
}

static bool undo(Game *game) {
  if (move_count(game) == 0) return false;
  drop_frame(own(game), now(game));
  own(game)->frames.length -= sizeof(Frame);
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

static GameFacts facts(const Game *game) { return own(game)->rules->facts; }

static bool parse_move(const Game *game, const char *text, Move *move) {
  return lua_rules_find(own(game)->rules, text, move);
}

static MoveName name_move(const Game *game, Move move) { return own(game)->rules->names[move]; }

/* Calls for a list of `count` numbers, and leaves it at index 2. */
static void *call_for_numbers(lua_State *L, int count) {
  const Errand *errand = call_rules(L, 1);
  bool sound = lua_istable(L, 2) && lua_rawlen(L, 2) == (size_t)count;
  for (int i = 1; i <= count && sound; i++) {
    sound = lua_rawgeti(L, 2, i) == LUA_TNUMBER && isfinite(lua_tonumber(L, -1));
    lua_pop(L, 1);
  }
  if (!sound) luaL_error(L, "%s must return %d finite number(s)", errand->function, count);
  return errand->result;
}

static GameFacts facts_for(lua_State *L) {
  return ((const Errand *)lua_touserdata(L, 1))->self->rules->facts;
}

static int read_amounts(lua_State *L) {
  int count = facts_for(L).feature_count;
  double *amounts = call_for_numbers(L, count);
  for (int i = 0; i < count; i++) amounts[i] = item_number(L, 2, i + 1);
  return 0;
}

static int read_inputs(lua_State *L) {
  int count = facts_for(L).inputs;
  int8_t *inputs = call_for_numbers(L, count);
  for (int i = 0; i < count; i++) {
    double input = item_number(L, 2, i + 1);
    if (fabs(input) > GAME_INPUT_LIMIT || input != floor(input))
      luaL_error(L, "inputs must be whole numbers from -%d to %d, not %f", GAME_INPUT_LIMIT,
                 GAME_INPUT_LIMIT, input);
    inputs[i] = (int8_t)input;
  }
  return 0;
}

static bool measure(const Game *game, double amounts[GAME_MAX_FEATURES], Error *error) {
  const char *fault = run(read_amounts, (Errand){own(game), "evaluate", NULL, amounts});
  return !fault || error_set(error, "%s", fault);
}

static bool observe(const Game *game, int8_t inputs[GAME_MAX_INPUTS], Error *error) {
  const char *fault = run(read_inputs, (Errand){own(game), "inputs", NULL, inputs});
  return !fault || error_set(error, "%s", fault);
}

static int read_picture(lua_State *L) {
  const Errand *errand = call_rules(L, 1);
  (void)snprintf(errand->result, GAME_PICTURE_BYTES, "%.4000s\n%s", luaL_checkstring(L, 2),
                 game_status(&errand->self->game));
  return 0;
}

static void draw(const Game *game, char picture[GAME_PICTURE_BYTES]) {
  const char *fault = run(read_picture, (Errand){own(game), "draw", NULL, picture});
  if (fault) (void)snprintf(picture, GAME_PICTURE_BYTES, "%s", fault);
}

const GameType lua_game = {
    .bytes = sizeof(LuaGame),
    .init = init,
    .assign = assign,
    .release = release,
    .moves = list_moves,
    .play = play,
    .undo = undo,
    .move_count = move_count,
    .turn = turn,
    .to_play = to_play,
    .over = over,
    .score = score,
    .winner = winner,
    .hash = hash,
    .facts = facts,
    .measure = measure,
    .observe = observe,
    .parse_move = parse_move,
    .name_move = name_move,
    .draw = draw,
};

static int create(lua_State *L) {
  luaL_checktype(L, 1, LUA_TTABLE);
  LuaGame *self = (LuaGame *)push_blank_position(L, &lua_game);
  self->L = L;
  lua_rules_read(L, 1, &self->rules);
  const char *fault = advance(self, "start", 0);
  if (fault) return raise_text(L, fault);
  return 1;
}

static int read_piece(lua_State *L) {
  const Errand *errand = call_rules(L, 1);
  *(Colour *)errand->result = opt_colour(L, 2, NOBODY);
  return 0;
}

int lua_game_at(lua_State *L) {
  Colour colour = NOBODY;
  const char *point = check_text(L, 2);
  const char *fault = run(read_piece, (Errand){own(check_position(L, 1)), "at", point, &colour});
  if (fault) return raise_text(L, fault);
  push_colour(L, colour);
  return 1;
}

/* Nothing for a game that is not written in Lua. */
static int game_recipe(lua_State *L) {
  const LuaGame *self = lua_game_of(check_position(L, 1));
  if (self) lua_pushlstring(L, self->rules->recipe, self->rules->recipe_length);
  return self != NULL;
}

void bind_lua_game(lua_State *L) {
  static const luaL_Reg functions[] = {
      {"lua_game", create}, {"game_recipe", game_recipe}, {NULL, NULL}};
  luaL_setfuncs(L, functions, 0);
}
