/* Locking a folder, so that it has one writer.
 *
 * The lock is a file in the folder, held by flock, which ends with its process. Some clusters' file
 * systems have no flock, so every claimant also signs the file with its machine and its process. A
 * signature counts until that process is seen to be gone, and only its own machine can see that. */
#pragma once

#include <limits.h>
#include <stdbool.h>
#include <sys/types.h>

/* Zeroed, it is not held. */
typedef struct {
  pid_t owner;
  int file;
  char path[PATH_MAX];
} FolderLock;

/* Locks a folder against all other callers, in any process. Gives 0, EWOULDBLOCK if it is already
 * locked, EBUSY if that is known only from a signature, or another errno value. */
int os_lock_folder(const char *path, FolderLock *lock);

/* Whether this process has the lock of the folder that is now at `path`. */
bool os_lock_holds(const FolderLock *lock, const char *path);

/* Does nothing unless this process holds the lock. */
void os_unlock(FolderLock *lock);
