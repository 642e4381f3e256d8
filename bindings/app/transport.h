/* Messages between the ranks of a cluster. mpi.c is the one implementation.
 *
 * Rank 0 broadcasts, and each other rank replies. A message's length is heard before its bytes are
 * taken, so that the caller can find room. MPI itself ends every rank if a message fails.
 */
#pragma once

#include <stdatomic.h>
#include <stdbool.h>

typedef struct {
  int rank, ranks;
  int neighbours; /* the ranks on this machine, this one among them */
} Place;

typedef struct {
  Place (*join)(void);
  /* In a broadcast every rank makes both calls, and those of rank 0 send. Only the first can be
   * cancelled, which gives false; after that, nothing but `abort` may be called. */
  bool (*announce)(int *length, const atomic_bool *cancelled);
  void (*broadcast)(void *bytes, int length);

  void (*reply)(const void *bytes, int length, bool ok);
  bool (*await_reply)(int rank, int *length, bool *ok, const atomic_bool *cancelled);
  void (*take_reply)(int rank, void *bytes, int length);

  void (*leave)(void);       /* waits for every rank to do so */
  void (*abort)(int status); /* ends them all */
} Transport;

__attribute__((visibility("default"))) extern const Transport golua_transport;
