/* What the arena is asked to play: the entrants, the starting positions and who meets whom. */
#pragma once

#include "arena/referee.h"
#include "base/dealer.h"
#include "models/model.h"

typedef struct {
  const char *name;
  const Family *family; /* NULL for a guest */
  int member;           /* of that family */
  int guest;            /* the host's number for a guest */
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
typedef Player *StartGuest(void *host, int worker, int guest, Colour colour, const Game *start,
                           Rng rng, Error *error);

typedef struct Lineup Lineup;
typedef struct Workspace Workspace;

typedef struct {
  const Entrant *entrants[2];
  int entrant_count[2];
  const Game *const *starts;
  int start_count;
  Pairing *pairings;
  int pairing_count;

  Rng rng;
  int first_number; /* of the first pairing, so that one series can be split over batches */
  Dealer *dealer;   /* NULL unless other processes play some of the pairings */
  int threads;
  double epsilon; /* the chance that a move is random */
  bool timed;     /* measure each side's processor time */
  bool strict;    /* a forfeit fails the batch, as one for want of memory always does */
  const atomic_bool *cancelled;

  StartGuest *start_guest;
  /* Readies a worker's copy of a start, on that worker's thread, if the host runs its rules. */
  bool (*take_game)(void *host, int worker, Game *game, Error *error);
  /* May be NULL. Offers the host a game, to play as pairing_play would but in another process.
   * Returns false if the game is still to be played. */
  bool (*play_elsewhere)(void *host, const Lineup *lineup, Pairing *pairing, int worker,
                         Workspace *workspace);
  void *host;
} Batch;
