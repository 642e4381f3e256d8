/* What mpiexec and srun do to a process: noticing them, and keeping their traces from its children.
 */
#pragma once

/* How many ranks a launcher has started: 0 if none did, and 1 if it does not say. */
int launcher_ranks(void);

/* Removes its variables, and marks its descriptors to close on exec. A child that kept them would
 * take itself for this rank. MPI must have read them already. */
void launcher_forget(void);
