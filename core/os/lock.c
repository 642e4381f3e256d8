#include "os/lock.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "os/machine.h"

#define LOCK_NAME "/.golua-lock"

typedef struct {
  char machine[256];
  uint64_t claim; /* tells apart those of one process */
  int32_t process;
  int32_t flocked;
} Signature;

static bool still_counts(const Signature *other, const Signature *own) {
  if (other->flocked && own->flocked) return false;
  if (memcmp(other->machine, own->machine, sizeof own->machine) != 0) return true;
  return other->process > 0 && (kill(other->process, 0) == 0 || errno == EPERM);
}

/* Signatures are appended, so the first that still counts has the lock. */
static int sign(int file, bool flocked) {
  Signature own = {.claim = os_entropy(), .process = getpid(), .flocked = flocked}, other;
  gethostname(own.machine, sizeof own.machine - 1);
  /* On a full disk flock alone will do, so that a run can still be read and its fault named. */
  if (write(file, &own, sizeof own) < 0 && !flocked) return errno;
  for (off_t at = 0; pread(file, &other, sizeof other, at) == sizeof other; at += sizeof other) {
    if (other.claim == own.claim) break;
    if (still_counts(&other, &own)) return EBUSY;
  }
  return 0;
}

static bool is_named(int file, const char *path) {
  struct stat held, named;
  return fstat(file, &held) == 0 && stat(path, &named) == 0 && named.st_ino == held.st_ino &&
         named.st_dev == held.st_dev;
}

static int claim(int file) {
  bool flocked = flock(file, LOCK_EX | LOCK_NB) == 0;
  return !flocked && errno == EWOULDBLOCK ? EWOULDBLOCK : sign(file, flocked);
}

/* The lock is on a file, because a network's file system may not share a folder's among its
 * clients. The holder removes the file before it lets go, so whoever then gets the lock on that
 * file must try again. */
int os_lock_folder(const char *path, FolderLock *lock) {
  if (!realpath(path, lock->path)) return errno;
  size_t length = strlen(lock->path);
  if (length + sizeof LOCK_NAME > PATH_MAX) return ENAMETOOLONG;
  memcpy(lock->path + length, LOCK_NAME, sizeof LOCK_NAME);
  for (;;) {
    int file = open(lock->path, O_RDWR | O_APPEND | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0666);
    if (file < 0) return errno;
    int failure = claim(file);
    if (!failure && is_named(file, lock->path)) {
      lock->file = file;
      lock->owner = getpid();
      return 0;
    }
    close(file);
    if (failure) return failure;
  }
}

bool os_lock_holds(const FolderLock *lock, const char *path) {
  char name[PATH_MAX];
  return lock->owner == getpid() && snprintf(name, sizeof name, "%s" LOCK_NAME, path) < PATH_MAX &&
         is_named(lock->file, name);
}

void os_unlock(FolderLock *lock) {
  if (lock->owner != getpid()) return;
  if (is_named(lock->file, lock->path)) unlink(lock->path);
  close(lock->file);
  lock->owner = 0;
}
