/* Detects an MPI launcher (mpiexec or srun), and hides it from child processes. These functions use
 * the environment, which has no lock, so no other thread may be using it. */
#pragma once

#include <stdbool.h>

/* How many tasks srun started, with or without MPI; 0 if it did not start this one. */
int launcher_tasks(void);

bool launcher_is_open_mpi(void);

/* How many ranks the launcher started: 0 if there is no launcher, and 1 if it does not give a
 * number. */
int launcher_ranks(void);

/* Removes the launcher's environment variables, and marks every descriptor above standard error to
 * close on exec. A child that inherited them would act as this rank. Call this only after MPI has
 * read them. */
void launcher_forget(void);
