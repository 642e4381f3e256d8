/* Batches of games on all cores.
 *
 * An entrant is a network, which the arena plays itself, or a guest, for which it asks its host for
 * a Player. Each game draws on a stream of its own, branched from the batch's by the game's number,
 * so the results do not depend on how many threads there are or which took which game.
 *
 * An Arena keeps its threads and scratch memory between batches, and runs one batch at a time.
 */
#pragma once

#include "arena/referee.h"
#include "arena/shared_entry.h"
#include "base/rng.h"
#include "net/kernel.h"

typedef struct {
  const char *name;
  const Population *population; /* a guest has neither this nor the next */
  const SharedEntry *shared;
  int member; /* which of its blueprints, or of its cloud */
  bool spare_eyes;
  int guest; /* the host's number for it */
} Entrant;

/* One game of a batch. */
typedef struct {
  int entrant[2], start; /* indices, filled in by the caller */
  int keeper; /* whose log has its moves: a worker's, until the logs are taken as one, number 0 */
  bool ours;  /* it is in this share, and so gets an outcome */
  size_t log_at; /* where its moves are in the log. A forfeit's description follows them. */
  Outcome outcome;
} Fixture;

/* Called on the worker's own thread, with a stream for this player alone. Returning NULL, with the
 * reason, forfeits the game. */
typedef Player *SeatGuest(void *host, int worker, int guest, Colour colour, const Game *start,
                          Rng rng, Error *error);

typedef struct {
  const Entrant *entrants[2];
  int entrant_count[2];
  const Game *const *starts;
  int start_count;
  Fixture *fixtures;
  int fixture_count;

  Rng rng;
  int first_number;  /* of the first fixture, so that one series can be split over batches */
  int share, shares; /* play just one of so many equal shares, counted from 0, as a rank does */
  const Kernel *kernel;
  int threads;
  bool timed;  /* measure each side's processor time */
  bool strict; /* a forfeit fails the batch, as one for want of memory always does */
  const atomic_bool *cancelled;

  SeatGuest *seat_guest;
  /* Readies a worker's copy of a start, on that worker's thread, if the host runs its rules. */
  bool (*take_game)(void *host, int worker, Game *game, Error *error);
  void *host;
} Batch;

typedef struct Arena Arena;

/* NULL if memory is short. */
Arena *arena_create(void);
void arena_destroy(Arena *arena);

/* Fills in every fixture of the share, or fails. */
bool arena_play(Arena *arena, const Batch *batch, Error *error);

/* After a batch: the size of its log, and a copy of it, to which each `log_at` then refers. */
size_t arena_log_bytes(const Arena *arena);
void arena_take_log(Arena *arena, const Batch *batch, void *log);
