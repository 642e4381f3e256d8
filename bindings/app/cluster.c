#include "bindings/app/cluster.h"

#include <dlfcn.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "bindings/app/launcher.h"
#include "bindings/app/scripts.h"
#include "bindings/app/transport.h"
#include "bindings/base/control.h"
#include "os/machine.h"

enum { DISMISSAL = -1 }; /* in place of a broadcast's length */

/* Written by embed.sh: the transport, or nothing in a build without MPI. */
extern const Script golua_plugins[];

static const Transport *transport; /* NULL outside a cluster */
static Place place;
static int announced;
static int owed; /* to rank 0, replies; to any other, its dismissal */

static const Transport *load_transport(lua_State *L) {
  const Script *plugin = golua_plugins;
  if (!plugin->module)
    luaL_error(L, "this golua was built without MPI, so it cannot run under mpiexec; install MPI "
                  "(mpich and libmpich-dev on Debian) and run make again, or start it directly");
  int file = memfd_create("golua-mpi", MFD_CLOEXEC);
  if (file < 0 || write(file, plugin->text, plugin->length) != (ssize_t)plugin->length)
    luaL_error(L, "cannot load MPI: %s", strerror(errno));
  void *library = dlopen(lua_pushfstring(L, "/proc/self/fd/%d", file), RTLD_NOW | RTLD_GLOBAL);
  close(file);
  lua_pop(L, 1);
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

static int reply(lua_State *L) {
  int length = 0;
  const char *message = check_message(L, &length);
  transport->reply(message, length, lua_toboolean(L, 2));
  return 0;
}

/* One rank's reply, and whether it is of a success. */
static int receive(lua_State *L) {
  int rank = check_int(L, 1, 1, place.ranks - 1), length = 0;
  bool ok = false;
  if (!transport->await_reply(rank, &length, &ok, cancelled(L))) return raise_interrupted(L);
  luaL_Buffer message;
  transport->take_reply(rank, luaL_buffinitsize(L, &message, (size_t)length), length);
  owed--;
  luaL_pushresultsize(&message, (size_t)length);
  lua_pushboolean(L, ok);
  return 2;
}

/* For a script that calls os.exit. */
static void leave_at_exit(void) { cluster_leave(EXIT_FAILURE); }

void bind_cluster(lua_State *L) {
  static const luaL_Reg functions[] = {{"broadcast", broadcast},
                                       {"listen", listen},
                                       {"reply", reply},
                                       {"receive", receive},
                                       {NULL, NULL}};
  int launched = launcher_ranks();
  if (launched == 0) return;
  transport = load_transport(L);
  place = transport->join();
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
  set_number(L, "cores", os_cores_among(place.neighbours));
  lua_setfield(L, -2, "cluster");
}

void cluster_leave(int status) {
  const Transport *left = transport;
  transport = NULL;
  if (!left) return;
  if (owed > 0) {
    (void)fflush(NULL);
    sleep(1); /* the launcher drops what it has not passed on, and rank 0 may be saying why */
    left->abort(status == EXIT_SUCCESS ? EXIT_FAILURE : status);
  }
  announced = DISMISSAL;
  if (place.rank == 0) left->announce(&announced, NULL);
  left->leave();
}
