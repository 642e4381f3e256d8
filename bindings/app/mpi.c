/* The transport over MPI. This is the only file that mpicc builds, and it becomes a shared object
 * of its own. */
#include <mpi.h>
#include <sched.h>
#include <time.h>

#include "transport.h"

static long nanoseconds_now(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1000000000L + now.tv_nsec;
}

/* Pauses between two polls of a wait that began at `since`. MPI's blocking calls keep a core busy
 * for as long as they wait, but a process that sleeps is slow to wake. So a short wait only yields,
 * and a long one sleeps for a fiftieth of the time that it has lasted. Times are in nanoseconds. */
static void back_off(long since) {
  enum { SHORT_WAIT = 30000000, LONGEST_SLEEP = 10000000 };
  long waited = nanoseconds_now() - since;
  struct timespec pause = {.tv_nsec = waited / 50 < LONGEST_SLEEP ? waited / 50 : LONGEST_SLEEP};
  if (waited < SHORT_WAIT)
    sched_yield();
  else
    nanosleep(&pause, NULL);
}

/* Polls a request until it completes. Returns false if it is cancelled first; `cancelled` may be
 * NULL. */
static bool wait_for(MPI_Request *request, const atomic_bool *cancelled) {
  for (long since = nanoseconds_now();; back_off(since)) {
    int done = 0;
    MPI_Test(request, &done, MPI_STATUS_IGNORE);
    if (done || (cancelled && atomic_load(cancelled))) return done;
  }
}

static Place join(void) {
  Place place;
  int threading = 0;
  MPI_Init_thread(NULL, NULL, MPI_THREAD_FUNNELED, &threading);
  MPI_Comm_rank(MPI_COMM_WORLD, &place.rank);
  MPI_Comm_size(MPI_COMM_WORLD, &place.ranks);
  MPI_Comm machine = MPI_COMM_NULL;
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
  MPI_Comm_size(machine, &place.neighbours);
  MPI_Comm_free(&machine);
  return place;
}

/* NOLINTBEGIN(clang-analyzer-optin.mpi.MPI-Checker): it does not count MPI_Test as a wait. */
static bool announce(int *length, const atomic_bool *cancelled) {
  MPI_Request request = MPI_REQUEST_NULL;
  MPI_Ibcast(length, 1, MPI_INT, 0, MPI_COMM_WORLD, &request);
  return wait_for(&request, cancelled);
}

static void broadcast(void *bytes, int length) {
  MPI_Request request = MPI_REQUEST_NULL;
  MPI_Ibcast(bytes, length, MPI_BYTE, 0, MPI_COMM_WORLD, &request);
  wait_for(&request, NULL);
}

static void reply(const void *bytes, int length, bool ok) {
  MPI_Request request = MPI_REQUEST_NULL;
  MPI_Isend(bytes, length, MPI_BYTE, 0, ok, MPI_COMM_WORLD, &request);
  wait_for(&request, NULL);
}

static bool await_reply(int rank, int *length, bool *ok, const atomic_bool *cancelled) {
  MPI_Status status;
  long since = nanoseconds_now();
  for (int arrived = 0;; back_off(since)) {
    MPI_Iprobe(rank, MPI_ANY_TAG, MPI_COMM_WORLD, &arrived, &status);
    if (arrived) break;
    if (atomic_load(cancelled)) return false;
  }
  MPI_Get_count(&status, MPI_BYTE, length);
  *ok = status.MPI_TAG;
  return true;
}

static void take_reply(int rank, void *bytes, int length) {
  MPI_Request request = MPI_REQUEST_NULL;
  MPI_Irecv(bytes, length, MPI_BYTE, rank, MPI_ANY_TAG, MPI_COMM_WORLD, &request);
  wait_for(&request, NULL);
}
/* NOLINTEND(clang-analyzer-optin.mpi.MPI-Checker) */

static void leave(void) { MPI_Finalize(); }

static void abort_all(int status) { MPI_Abort(MPI_COMM_WORLD, status); }

const Transport golua_transport = {join,        announce,   broadcast, reply,
                                   await_reply, take_reply, leave,     abort_all};
