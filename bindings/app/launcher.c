#include "bindings/app/launcher.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "os/machine.h"

static int parse_int(const char *text) { return text ? (int)strtol(text, NULL, 10) : 0; }

int launcher_tasks(void) { return parse_int(getenv("SLURM_STEP_NUM_TASKS")); }

bool launcher_is_open_mpi(void) { return getenv("OMPI_COMM_WORLD_SIZE") != NULL; }

int launcher_ranks(void) {
  int open_mpi = parse_int(getenv("OMPI_COMM_WORLD_SIZE")), pmi = parse_int(getenv("PMI_SIZE"));
  if (open_mpi > 0) return open_mpi;
  if (getenv("MPI_LOCALNRANKS")) return pmi > 0 ? pmi : 1;
  /* Some sites have srun set MPI's variables for every job, so a single task does not count as a
   * cluster. */
  int tasks = launcher_tasks();
  if (tasks == 1 || (pmi <= 0 && !getenv("PMIX_RANK"))) return 0;
  if (pmi > 0) return pmi;
  return tasks > 0 ? tasks : 1;
}

static bool is_launcher_variable(const char *variable) {
  static const char *const prefixes[] = {"PMI_",
                                         "PMIX_",
                                         "HYDRA_",
                                         "HYDI_",
                                         "MPI_LOCAL",
                                         "MPIR_",
                                         "GFORTRAN_UNBUFFERED_PRECONNECTED=",
                                         "OMPI_",
                                         "ORTE_",
                                         "PRTE_",
                                         "OPAL_",
                                         "I_MPI_",
                                         "SLURM_STEP_NUM_TASKS="};
  for (size_t i = 0; i < sizeof prefixes / sizeof *prefixes; i++)
    if (strncmp(variable, prefixes[i], strlen(prefixes[i])) == 0) return true;
  return false;
}

void launcher_forget(void) {
  char **kept = os_environment();
  for (char **variable = kept; *variable; variable++)
    if (!is_launcher_variable(*variable)) *kept++ = *variable;
  *kept = NULL;

  DIR *descriptors = opendir("/dev/fd");
  if (!descriptors) return;
  for (const struct dirent *entry = readdir(descriptors); entry; entry = readdir(descriptors))
    if (parse_int(entry->d_name) > STDERR_FILENO)
      fcntl(parse_int(entry->d_name), F_SETFD, FD_CLOEXEC);
  closedir(descriptors);
}
