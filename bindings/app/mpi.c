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

static Place join(int binding) {
  Place place;
  int threading = 0;
  MPI_Init_thread(NULL, NULL, MPI_THREAD_SERIALIZED, &threading);
  MPI_Comm_rank(MPI_COMM_WORLD, &place.rank);
  MPI_Comm_size(MPI_COMM_WORLD, &place.ranks);
  MPI_Comm machine = MPI_COMM_NULL, cores = MPI_COMM_NULL;
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
  MPI_Comm_size(machine, &place.neighbours);
  MPI_Comm_split(machine, binding, 0, &cores);
  MPI_Comm_size(cores, &place.sharers);
  MPI_Comm_free(&cores);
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

static void send_to(int rank, Tag tag, const void *bytes, int length) {
  MPI_Request request = MPI_REQUEST_NULL;
  MPI_Isend(bytes, length, MPI_BYTE, rank, tag, MPI_COMM_WORLD, &request);
  wait_for(&request, NULL);
}

static bool peek(Tag tag, Envelope *envelope) {
  MPI_Status status;
  int arrived = 0;
  /* The first probe may only fetch the message, for the second to find. */
  for (int probes = 0; probes < 2 && !arrived; probes++)
    MPI_Iprobe(MPI_ANY_SOURCE, tag == TAG_ANY ? MPI_ANY_TAG : tag, MPI_COMM_WORLD, &arrived,
               &status);
  if (!arrived) return false;
  *envelope = (Envelope){.rank = status.MPI_SOURCE, .tag = status.MPI_TAG};
  MPI_Get_count(&status, MPI_BYTE, &envelope->length);
  return true;
}

static bool await(Tag tag, Envelope *envelope, const atomic_bool *cancelled) {
  for (long since = nanoseconds_now(); !peek(tag, envelope); back_off(since))
    if (atomic_load(cancelled)) return false;
  return true;
}

static void take(Envelope envelope, void *bytes) {
  MPI_Request request = MPI_REQUEST_NULL;
  MPI_Irecv(bytes, envelope.length, MPI_BYTE, envelope.rank, envelope.tag, MPI_COMM_WORLD,
            &request);
  wait_for(&request, NULL);
}
/* NOLINTEND(clang-analyzer-optin.mpi.MPI-Checker) */

static void leave(void) { MPI_Finalize(); }

static void abort_all(int status) { MPI_Abort(MPI_COMM_WORLD, status); }

const Transport golua_transport = {join,  announce, broadcast, send_to,  peek,
                                   await, take,     leave,     abort_all};
