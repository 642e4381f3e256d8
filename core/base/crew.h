/* The threads that share a job on a game, and how each of them gets to run that game's rules. */
#pragma once

#include <stdatomic.h>

#include "base/buffer.h"
#include "base/dealer.h"
#include "base/game.h"
#include "os/pool.h"

typedef struct {
  Pool *pool;
  int threads;
  const atomic_bool *cancelled;
  /* Readies a worker's copy of a position, on that worker's thread, if the host runs its rules. May
   * be NULL. */
  bool (*take_game)(void *host, int worker, Game *game, Error *error);
  void *host;
  Dealer *dealer; /* if other processes share the job, which must then be one crew_run */
} Crew;

typedef bool CrewTask(void *context, int index, int worker, Error *error);

/* Calls `task` once for each index below `count`, on whichever worker of whichever process is
 * free. It stops at the first failure, or when it is cancelled. */
bool crew_run(const Crew *crew, int count, CrewTask *task, void *context, Error *error);

/* A worker's own position. Zeroed, it is empty. */
typedef struct {
  Buffer memory;
  Game *game;
} CrewGame;

/* Makes it a copy of `start`, ready to be played on by that worker. */
bool crew_copy_game(const Crew *crew, int worker, CrewGame *own, const Game *start, Error *error);
void crew_game_release(CrewGame *own);
