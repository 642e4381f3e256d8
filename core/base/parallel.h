/* A parallel loop: the numbered pieces of a job go to whichever thread, of whichever process, is
 * free. So a piece must have a random stream and a place in the result of its own. */
#pragma once

#include <stdatomic.h>

#include "base/game.h"
#include "os/pool.h"

/* The pieces from `first` to just before `end`. It is empty once all have been handed out. */
typedef struct {
  long first, end;
} Claim;

/* Shares a loop with other processes. Any thread may call `deal`, which gives up to `wanted` of the
 * `count` pieces. */
typedef struct Dealer Dealer;
struct Dealer {
  Claim (*deal)(Dealer *self, long count, long wanted);
};

/* What runs loops, one at a time. Its owner sets the first five fields, zeroes the rest, and
 * releases it. It keeps its threads and their memory from loop to loop. */
typedef struct {
  int threads;
  const atomic_bool *cancelled;
  Dealer *dealer; /* if other processes share the job, which must then be a single loop */
  /* Optional: readies a worker's copy of a position, on that worker's thread, if the host runs the
   * game's rules. */
  bool (*take_game)(void *host, int worker, Game *game, Error *error);
  void *host;

  bool busy;      /* a loop is running */
  Pool *pool;     /* NULL until a loop needs a second thread */
  Buffer workers; /* Worker */
} Executor;

/* One thread, and the memory that only it uses. Worker 0 is the calling thread. */
typedef struct {
  const Executor *executor;
  int number;
  Game *game;        /* see worker_copy_game */
  Buffer scratch[2]; /* for its tasks to use as they like */
  char padding[64];  /* keeps workers off each other's cache lines */
} Worker;

typedef bool Task(void *context, long piece, Worker *worker, Error *error);

/* Calls `task` for each piece below `count`. A thread claims `grain` pieces at a time. The loop
 * stops at the first failure, or when it is cancelled. */
bool parallel_for(Executor *executor, long count, long grain, Task *task, void *context,
                  Error *error);

/* A copy of `start` for the worker to play on, in place of its last; NULL if that fails. */
Game *worker_copy_game(Worker *worker, const Game *start, Error *error);

void executor_release(Executor *executor);
