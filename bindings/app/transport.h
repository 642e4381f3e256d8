/* Messages between the ranks of a cluster. mpi.c is the only implementation.
 *
 * Rank 0 broadcasts, and each other rank replies. A message's length arrives before its bytes, so
 * that the caller can allocate room; the caller owns every buffer. Only the thread that called
 * `join` may make the other calls. MPI itself ends every rank if a message fails. */
#pragma once

#include <stdatomic.h>
#include <stdbool.h>

typedef struct {
  int rank, ranks;
  int neighbours; /* how many ranks are on this machine, including this one */
} Place;

typedef struct {
  Place (*join)(void);
  /* A broadcast is two calls, which every rank makes: `announce` for the length, then `broadcast`
   * for the bytes. Rank 0 sends and the others receive. Only `announce` can be cancelled. It then
   * returns false, and after that nothing but `abort` may be called. */
  bool (*announce)(int *length, const atomic_bool *cancelled);
  void (*broadcast)(void *bytes, int length);

  /* A rank sends with `reply`. Rank 0 gets the length with `await_reply`, which returns false if it
   * is cancelled, and then the bytes with `take_reply`. */
  void (*reply)(const void *bytes, int length, bool ok);
  bool (*await_reply)(int rank, int *length, bool *ok, const atomic_bool *cancelled);
  void (*take_reply)(int rank, void *bytes, int length);

  void (*leave)(void);       /* waits until every rank has called it */
  void (*abort)(int status); /* ends every rank */
} Transport;

__attribute__((visibility("default"))) extern const Transport golua_transport;
