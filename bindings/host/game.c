#include "bindings/host/game.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/words.h"
#include "bindings/games/lua_game.h"
#include "bindings/games/position.h"

_Static_assert((int)GOLUA_BLACK == BLACK && (int)GOLUA_WHITE == WHITE &&
                   (int)GOLUA_NOBODY == NOBODY,
               "a host's colours are the core's");
_Static_assert(sizeof(MoveName) == GOLUA_NAME_BYTES, "a host has room for any name");

golua_Game game_view(golua_Engine *engine, Game *game) {
  GameInfo info = game->type->info(game);
  int actions = info.can_pass ? info.rows * info.columns * info.cell_moves + 1 : info.move_range;
  return (golua_Game){engine,
                      game,
                      {actions, info.inputs, info.rows, info.columns},
                      info.can_pass ? info.pass : (Move)(actions - 1)};
}

golua_Game *golua_game_copy(golua_Engine *engine, const golua_Game *game) {
  if (!engine->L) {
    engine_fail(engine, "a sandbox has no games of yours; give it a copy with golua_set_game");
    return NULL;
  }
  golua_Game *copy = malloc(sizeof *copy);
  Game *position = copy ? game_copy(game->game) : NULL;
  if (position) {
    *copy = (golua_Game){engine, position, game->shape, game->last};
    return copy;
  }
  free(copy);
  engine_fail(engine, "not enough memory");
  return NULL;
}

typedef struct {
  golua_Engine *engine;
  const char *spec;
  golua_Game *made;
} Creation;

static int create(lua_State *L) {
  Creation *creation = lua_touserdata(L, 2);
  lua_getfield(L, 1, "game");
  lua_pushstring(L, creation->spec);
  lua_call(L, 1, 1);
  golua_Game view = game_view(creation->engine, check_position(L, -1));
  creation->made = golua_game_copy(creation->engine, &view);
  return creation->made ? 0 : raise_no_memory(L);
}

golua_Game *golua_game_create(golua_Engine *engine, const char *spec) {
  Creation creation = {engine, spec, NULL};
  if (engine_call(engine, create, &creation, LUA_NOREF)) return creation.made;
  golua_game_destroy(creation.made);
  return NULL;
}

void golua_game_destroy(golua_Game *game) {
  if (game) game_free(game->game);
  free(game);
}

golua_Shape golua_game_shape(const golua_Game *game) { return game->shape; }

void enter_rules(const golua_Game *self) {
  if (lua_game_of(self->game)) engine_enter(self->engine);
}

void leave_rules(const golua_Game *self) {
  if (lua_game_of(self->game)) engine_leave(self->engine);
}

/* The position, ready to run its rules in its engine's state. */
static Game *taken(const golua_Game *self) {
  if (lua_game_of(self->game)) lua_game_of(self->game)->L = self->engine->L;
  return self->game;
}

bool move_of(const golua_Game *self, int64_t action, Move *move) {
  int last = self->shape.actions - 1;
  if (action == GOLUA_RESIGN)
    return engine_fail(self->engine, "resigning is no move; a game that is resigned just stops");
  if (action < 0 || action > last)
    return engine_fail(self->engine, "there is no action %" PRId64 "; %s has 0 to %d", action,
                       self->game->type->info(self->game).name, last);
  *move = action == last ? self->last : (Move)action;
  return true;
}

bool play_action(golua_Game *self, int64_t action) {
  Game *game = taken(self);
  Move move = 0;
  Error error;
  if (!move_of(self, action, &move)) return false;
  if (game->type->play(game, move, &error)) return true;
  if (error.kind != ERROR_ILLEGAL_MOVE) return engine_fail(self->engine, "%s", error.message);
  return engine_fail(self->engine, "action %" PRId64 " (%s) is illegal: %s", action,
                     game->type->name_move(game, move).text, error.message);
}

bool golua_game_play(golua_Game *game, int64_t action) {
  enter_rules(game);
  bool played = play_action(game, action);
  leave_rules(game);
  return played;
}

bool golua_game_undo(golua_Game *game) {
  return game->game->type->undo(game->game) ||
         engine_fail(game->engine, "there is no move to undo");
}

void golua_game_legal_mask(const golua_Game *game, bool *legal) {
  Move moves[GAME_MAX_CHOICES];
  int count = game->game->type->moves(game->game, moves);
  const golua_Game self = *game; /* which writing to `legal` cannot change */
  memset(legal, 0, (size_t)self.shape.actions * sizeof *legal);
  for (int i = 0; i < count; i++) legal[action_of(&self, moves[i])] = true;
}

bool observe(const golua_Game *self, int8_t *inputs) {
  const Game *game = taken(self);
  golua_Engine *engine = self->engine;
  if (self->shape.inputs == 0)
    return engine_fail(engine, "%s has no function inputs, and so no observation",
                       game->type->info(game).name);
  int8_t all[GAME_MAX_INPUTS]; /* A game may count on having that room. */
  if (!game->type->inputs(game, all, &engine->failure)) return engine_failed(engine);
  memcpy(inputs, all, (size_t)self->shape.inputs);
  return true;
}

bool golua_game_observation(const golua_Game *game, int8_t *inputs) {
  enter_rules(game);
  bool observed = observe(game, inputs);
  leave_rules(game);
  return observed;
}

int golua_game_to_play(const golua_Game *game) {
  return (int)game->game->type->to_play(game->game);
}

bool golua_game_over(const golua_Game *game) { return game->game->type->over(game->game); }

int golua_game_winner(const golua_Game *game) { return (int)game_winner(game->game); }

void golua_game_score(const golua_Game *game, double points[2]) {
  game->game->type->score(game->game, points);
}

int golua_game_history(const golua_Game *game, int64_t *actions) {
  const Game *position = game->game;
  int count = position->type->move_count(position);
  for (int i = 0; actions && i < count; i++)
    actions[i] = action_of(game, position->type->turn(position, i).move);
  return count;
}

bool golua_game_name(const golua_Game *game, int64_t action, char name[GOLUA_NAME_BYTES]) {
  Move move = 0;
  if (action != GOLUA_RESIGN && !move_of(game, action, &move)) return false;
  MoveName found = {"resign"};
  if (action != GOLUA_RESIGN) found = game->game->type->name_move(game->game, move);
  memcpy(name, found.text, sizeof found.text);
  return true;
}

bool golua_game_action(const golua_Game *game, const char *name, int64_t *action) {
  Move move = 0;
  if (!name) return engine_fail(game->engine, "the name is NULL");
  if (game->game->type->parse_move(game->game, name, &move))
    *action = action_of(game, move);
  else if (words_equal(name, "resign"))
    *action = GOLUA_RESIGN;
  else
    return engine_fail(game->engine, "%s has no move '%.60s'",
                       game->game->type->info(game->game).name, name);
  return true;
}
