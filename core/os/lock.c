#include "os/lock.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdbool.h>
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
    struct stat held = {0}, named;
    int failure = fstat(file, &held) == 0 ? claim(file) : errno;
    if (!failure && stat(lock->path, &named) == 0 && named.st_ino == held.st_ino) {
      lock->file = file;
      lock->owner = getpid();
      return 0;
    }
    close(file);
    if (failure) return failure;
  }
}

void os_unlock(FolderLock *lock) {
  if (lock->owner != getpid()) return;
  unlink(lock->path);
  close(lock->file);
  lock->owner = 0;
}
