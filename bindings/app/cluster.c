/* The executable as one rank of a cluster. play/arena/cluster.lua says what the ranks send.
 *
 * The transport is a shared object that the executable carries inside itself, and loads only under
 * a launcher. So a copied golua is whole, and starts where MPI is not installed; and otherwise it
 * is spared MPI's libraries, which take over signals as they load.
 */
#include "bindings/app/app.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "bindings/app/dealer.h"
#include "bindings/app/launcher.h"
#include "bindings/app/transport.h"
#include "bindings/base/control.h"
#include "bindings/host/scripts.h"
#include "os/file.h"
#include "os/machine.h"

enum { DISMISSAL = -1 }; /* in place of a broadcast's length */

/* Written by embed.sh: the transport, or nothing in a build without MPI. */
extern const Script golua_plugins[];

static const Transport *transport; /* NULL outside a cluster */
static Place place;
static pid_t joined; /* the process that is this rank, unlike its forks */
static RankDealer dealer;
static int announced;
static int owed; /* to rank 0, replies; to any other, its dismissal */

static const Transport *load_transport(lua_State *L) {
  const Script *plugin = golua_plugins;
  if (!plugin->module)
    luaL_error(L, "this golua was built without MPI, so it cannot run under mpiexec; install MPI "
                  "(mpich and libmpich-dev on Debian) and run make again, or start it directly");
  HeldBytes held;
  int failure = os_hold_bytes(plugin->text, plugin->length, &held);
  if (failure) luaL_error(L, "cannot load MPI: %s", strerror(failure));
  void *library = dlopen(held.path, RTLD_NOW | RTLD_GLOBAL);
  os_release_bytes(&held);
  if (!library) luaL_error(L, "cannot load MPI: %s", dlerror());
  return dlsym(library, "golua_transport");
}

static const atomic_bool *cancelled(lua_State *L) { return &control_of(L)->interrupt->cancelled; }

static const char *check_message(lua_State *L, int *length) {
  size_t bytes = 0;
  const char *message = luaL_checklstring(L, 1, &bytes);
  if (bytes > INT_MAX) luaL_error(L, "a message between ranks may hold at most 2 GB");
  *length = (int)bytes;
  return message;
}

static int broadcast(lua_State *L) {
  const char *message = check_message(L, &announced);
  owed = place.ranks - 1;
  transport->announce(&announced, NULL);
  transport->broadcast((void *)message, announced);
  return 0;
}

/* The next broadcast, or nothing once rank 0 has finished. */
static int listen(lua_State *L) {
  if (!transport->announce(&announced, cancelled(L))) return raise_interrupted(L);
  owed = announced != DISMISSAL;
  if (!owed) return 0;
  luaL_Buffer message;
  transport->broadcast(luaL_buffinitsize(L, &message, (size_t)announced), announced);
  luaL_pushresultsize(&message, (size_t)announced);
  return 1;
}

/* dealer(threads) gives the Dealer for the job that was broadcast last. */
static int begin_dealing(lua_State *L) {
  rank_dealer_begin(&dealer, transport, place, check_int(L, 1, 1, INT_MAX), cancelled(L));
  lua_pushlightuserdata(L, &dealer);
  return 1;
}

static int reply(lua_State *L) {
  int length = 0;
  const char *message = check_message(L, &length);
  if (!rank_dealer_end(&dealer)) return raise_interrupted(L);
  transport->send(0, lua_toboolean(L, 2) ? TAG_SUCCESS : TAG_FAILURE, message, length);
  return 0;
}

/* Pushes a message and the rank that sent it. */
static void push_message(lua_State *L, Envelope envelope) {
  luaL_Buffer message;
  transport->take(envelope, luaL_buffinitsize(L, &message, (size_t)envelope.length));
  luaL_pushresultsize(&message, (size_t)envelope.length);
  lua_pushinteger(L, envelope.rank);
}

/* The next reply, its rank, and whether it is of a success. */
static int receive(lua_State *L) {
  Envelope envelope;
  rank_dealer_end(&dealer);
  for (;; rank_dealer_answer(&dealer, envelope)) {
    if (!transport->await(TAG_ANY, &envelope, cancelled(L))) return raise_interrupted(L);
    if (envelope.tag != TAG_REQUEST) break;
  }
  push_message(L, envelope);
  owed--;
  lua_pushboolean(L, envelope.tag == TAG_SUCCESS);
  return 3;
}

/* tell(note, rank) */
static int tell(lua_State *L) {
  int length = 0;
  const char *note = check_message(L, &length);
  transport->send(check_int(L, 2, 0, place.ranks - 1), TAG_NOTE, note, length);
  return 0;
}

/* A note and its rank, or nothing if none has come. */
static int hear(lua_State *L) {
  Envelope envelope;
  if (!transport->peek(TAG_NOTE, &envelope)) return 0;
  push_message(L, envelope);
  return 2;
}

/* Open MPI binds each of one or two ranks to a single core, unless it is told otherwise. */
static void warn_if_bound(Binding binding, int cores) {
  int unbound = binding.cores_unbound / place.neighbours;
  if (place.rank == 0 && launcher_is_open_mpi() && cores < unbound)
    (void)fprintf(stderr,
                  "golua: warning: mpiexec has bound this rank to %d of the %d cores that it could "
                  "use; give mpiexec --bind-to none\n",
                  cores, unbound);
}

/* For a script that calls os.exit. */
static void leave_at_exit(void) { cluster_leave(EXIT_FAILURE); }

void bind_cluster(lua_State *L) {
  static const luaL_Reg functions[] = {
      {"broadcast", broadcast},  {"listen", listen}, {"reply", reply}, {"receive", receive},
      {"dealer", begin_dealing}, {"tell", tell},     {"hear", hear},   {NULL, NULL}};
  int launched = launcher_ranks();
  if (launched == 0 && launcher_tasks() > 1)
    luaL_error(L,
               "srun started %d tasks without MPI, so each would run the whole job; give srun "
               "--mpi=pmi2 or --mpi=pmix, or --ntasks=1. If the tasks are meant to be separate, "
               "start each as `env -u SLURM_STEP_NUM_TASKS golua`",
               launcher_tasks());
  if (launched == 0) return;
  Binding binding = os_binding();
  transport = load_transport(L);
  place = transport->join(binding.key);
  joined = getpid();
  int cores = os_cores_among(place.neighbours, place.sharers);
  warn_if_bound(binding, cores);
  owed = place.rank > 0;
  (void)atexit(leave_at_exit);
  launcher_forget();
  if (place.ranks < launched)
    luaL_error(L,
               "%d ranks were started, but they cannot find each other; start golua with the "
               "mpiexec of the MPI that it was built with",
               launched);

  luaL_newlib(L, functions);
  set_number(L, "rank", place.rank);
  set_number(L, "ranks", place.ranks);
  set_number(L, "cores", cores);
  lua_setfield(L, -2, "cluster");
}

void cluster_leave(int status) {
  const Transport *left = transport;
  transport = NULL;
  if (!left || joined != getpid()) return;
  if (owed > 0) {
    (void)fflush(NULL);
    sleep(1); /* the launcher drops what it has not passed on, and rank 0 may be saying why */
    left->abort(status == EXIT_SUCCESS ? EXIT_FAILURE : status);
  }
  announced = DISMISSAL;
  if (place.rank == 0) left->announce(&announced, NULL);
  left->leave();
}
