/* Messages between the ranks of a cluster. mpi.c is the only implementation.
 *
 * Rank 0 broadcasts, and each other rank replies. A message's length arrives before its bytes, so
 * that the caller can allocate room; the caller owns every buffer. One thread at a time may make a
 * call. MPI itself ends every rank if a message fails. */
#pragma once

#include <stdatomic.h>
#include <stdbool.h>

typedef struct {
  int rank, ranks;
  int neighbours; /* how many ranks are on this machine, including this one */
  int sharers;    /* how many of those have the same binding */
} Place;

/* What a message between two ranks is. */
typedef enum {
  TAG_ANY = -1,
  TAG_FAILURE, /* the replies to a broadcast */
  TAG_SUCCESS,
  TAG_REQUEST, /* for work, and its answer; see dealer.h */
  TAG_CLAIM,
  TAG_NOTE, /* from Lua to Lua, while a job goes on */
} Tag;

typedef struct {
  int rank, length;
  Tag tag;
} Envelope;

typedef struct {
  Place (*join)(int binding);
  /* A broadcast is two calls, which every rank makes: `announce` for the length, then `broadcast`
   * for the bytes. Rank 0 sends and the others receive. Only `announce` can be cancelled. It then
   * returns false, and after that nothing but `abort` may be called. */
  bool (*announce)(int *length, const atomic_bool *cancelled);
  void (*broadcast)(void *bytes, int length);

  void (*send)(int rank, Tag tag, const void *bytes, int length);
  /* These find a message from any rank, whose bytes `take` then gets. `peek` is false if none has
   * come, and `await` if it is cancelled first. */
  bool (*peek)(Tag tag, Envelope *envelope);
  bool (*await)(Tag tag, Envelope *envelope, const atomic_bool *cancelled);
  void (*take)(Envelope envelope, void *bytes);

  void (*leave)(void);       /* waits until every rank has called it */
  void (*abort)(int status); /* ends every rank */
} Transport;

__attribute__((visibility("default"))) extern const Transport golua_transport;
