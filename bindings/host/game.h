/* golua_Game: a Game whose moves are numbered without gaps, as actions. */
#pragma once

#include "bindings/host/engine.h"

struct golua_Game {
  golua_Engine *engine;
  Game *game;
  golua_Shape shape;
  Move last; /* the move of the last action. A pass may have a number far beyond a small board's. */
};

/* A golua_Game for a position, which stays its owner's. */
golua_Game game_view(golua_Engine *engine, Game *game);

static inline int64_t action_of(const golua_Game *self, Move move) {
  return move == self->last ? self->shape.actions - 1 : move;
}

/* Fails unless the game has such an action, legal or not. */
bool move_of(const golua_Game *self, int64_t action, Move *move);

/* The rules of a game in Lua may run only between these two. */
void enter_rules(const golua_Game *self);
void leave_rules(const golua_Game *self);

/* golua_game_play and golua_game_observation, for use between those. */
bool play_action(golua_Game *self, int64_t action);
bool observe(const golua_Game *self, int8_t *inputs);
