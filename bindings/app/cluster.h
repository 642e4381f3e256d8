/* The executable as one rank of a cluster. golua/arena/cluster.lua says what the ranks send.
 *
 * The transport is a shared object that the executable carries inside itself, and loads only under
 * a launcher. So a copied golua is whole, and starts where MPI is not installed; and otherwise it
 * is spared MPI's libraries, which take over signals as they load.
 */
#pragma once

#include <lua.h>

/* If a launcher started this process, joins its cluster and adds `cluster` to the table on top of
 * the stack, or raises why it cannot. */
void bind_cluster(lua_State *L);

/* Leaves the cluster, if any. Unless all ranks are at rest, that ends them with this status. */
void cluster_leave(int status);
