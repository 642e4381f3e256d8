/* Sharing the pieces of a job among ranks, as they come free.
 *
 * Every rank begins with a run of pieces that it can work out for itself. Rank 0 keeps the rest,
 * and hands out ever shorter runs, so that all finish together (Polychronopoulos and Kuck 1987). It
 * answers between its own pieces, and so a rank asks a little before it has run out. */
#pragma once

#include <pthread.h>

#include "base/parallel.h"
#include "bindings/app/transport.h"

typedef struct {
  Dealer dealer;
  pthread_mutex_t lock; /* guards the fields below, and the transport */
  const Transport *transport;
  const atomic_bool *cancelled;
  Place place;
  int threads; /* of rank 0, which all ranks must be told alike */
  bool begun;
  Claim own;             /* what this rank's threads have yet to take */
  Claim rest;            /* on rank 0: what no rank has */
  bool asked, exhausted; /* on the others: an answer is due, or was empty */
} RankDealer;

/* Readies it for a job. */
void rank_dealer_begin(RankDealer *self, const Transport *transport, Place place, int threads,
                       const atomic_bool *cancelled);

/* Call it when this rank's threads have stopped, whether or not they failed. Rank 0 then has
 * nothing more to hand out. False if it is cancelled. */
bool rank_dealer_end(RankDealer *self);

/* On rank 0: takes a TAG_REQUEST, and answers it. */
void rank_dealer_answer(RankDealer *self, Envelope request);
