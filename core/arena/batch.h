/* What the arena is asked to play: the entrants, the starting positions and who meets whom. */
#pragma once

#include "arena/referee.h"
#include "base/parallel.h"
#include "models/model.h"

typedef struct {
  const char *name;
  const Family *family; /* NULL for an agent that the host plays */
  int member;           /* of that family */
  int agent;            /* the host's number for such an agent */
  /* For lineup.c, and zero before the batch. */
  Model *model;     /* NULL unless threads share it */
  atomic_int stage; /* of compiling that */
} Entrant;

/* One game of a batch. */
typedef struct {
  int entrant[2], start; /* indices, filled in by the caller */
  int log;       /* which log has its moves: a worker's, or 0 once the logs are taken as one */
  bool in_share; /* it was played to its end by this rank, and so has an outcome */
  size_t log_at; /* where its moves are in that log. A forfeit's description follows them. */
  Outcome outcome;
} Pairing;

/* Called on the worker's own thread, with a stream for this player alone. Returning NULL, with the
 * reason, forfeits the game. */
typedef Player *StartAgent(void *host, int worker, int agent, Colour colour, const Game *start,
                           Rng rng, Error *error);

typedef struct Arena Arena;

typedef struct {
  Entrant *entrants[2];
  int entrant_count[2];
  const Game *const *starts;
  int start_count;
  Pairing *pairings;
  int pairing_count;

  Rng rng;
  int first_number; /* of the first pairing, so that one series can be split over batches */
  double epsilon;   /* the chance that a move is random */
  bool timed;       /* measure each side's processor time */
  bool strict;      /* a forfeit fails the batch, as one for want of memory always does */

  Executor *executor; /* the next two are given its host */
  StartAgent *start_agent;
  /* May be NULL. Offers the host a game, to play as arena_play_pairing would but in another
   * process. Returns false if the game is still to be played. */
  bool (*play_elsewhere)(void *host, Arena *arena, Pairing *pairing, Worker *worker);
} Batch;
