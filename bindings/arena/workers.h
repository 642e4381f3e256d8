/* Where the arena's Lua agents and Lua games run.
 *
 * Each worker thread has a Lua state of its own, made when first needed and kept between batches.
 * It rebuilds the batch's agents from `records`, which is plain bytes, so states share nothing. An
 * agent whose record holds a function, or that has none, can only run in the host's state; its
 * batch must have just one thread, which is the host's.
 */
#pragma once

#include "arena/arena.h"
#include "bindings/arena/lua_player.h"
#include "bindings/base/control.h"

typedef struct WorkerState WorkerState;

typedef struct {
  /* The batch in progress. */
  lua_State *host;
  int host_agents;          /* on the host's stack: the agents that stay there, by agent number */
  int host_slots;           /* and the first of 2 * LUA_PLAYER_SLOTS spare slots */
  const bool *stays;        /* by agent number */
  const bool *isolated;     /* likewise: it plays each game in a process of its own */
  bool answerable, patient; /* see Seat */
  bool games_stay;          /* a game's own Lua code runs in the host's state too */
  bool searches;            /* the job searches its games, so those in Lua keep their Transitions */
  const char *records;
  size_t records_length;
  Limits limits;
  const Control *control;
  uint64_t batch; /* differs from batch to batch, and is never 0 */

  LuaPlayer host_players[2];
  WorkerState *workers[POOL_MAX_WORKERS];
} Workers;

/* A StartAgent, whose host is a Workers. */
Player *workers_start_agent(void *context, int worker, int agent, Colour colour, const Game *start,
                            Rng rng, Error *error);

/* An Executor's take_game. */
bool workers_take_game(void *context, int worker, Game *game, Error *error);

/* A Batch's play_elsewhere, for one in which no agent stays in the host's state. */
bool workers_play_together(void *context, Arena *arena, Pairing *pairing, Worker *worker);

/* Ends the forks that workers_play_together has started. */
void workers_end_batch(Workers *workers);

/* After a batch, pushes a list of what golua.worker's `loaded` gives in each state that took part.
 */
void workers_push_loaded(const Workers *workers, lua_State *L);

void workers_close(Workers *workers);
