#include "os/file.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

static bool copy_path(char copy[PATH_MAX], const char *path, const char *suffix) {
  return snprintf(copy, PATH_MAX, "%s%s", path, suffix) < PATH_MAX;
}

static int write_file(const char *path, int mode, const char *bytes, size_t length) {
  int file = open(path, O_WRONLY | O_CREAT | O_CLOEXEC | mode, 0666);
  if (file < 0) return errno;
  int failure = 0;
  while (length > 0 && !failure) {
    ssize_t written = write(file, bytes, length);
    if (written >= 0) {
      bytes += written;
      length -= (size_t)written;
    } else if (errno != EINTR) {
      failure = errno;
    }
  }
  if (close(file) != 0 && !failure) failure = errno;
  if (failure && (mode & O_EXCL)) unlink(path);
  return failure;
}

int os_replace_file(const char *path, const void *bytes, size_t length) {
  struct stat status;
  if (stat(path, &status) == 0 && !S_ISREG(status.st_mode))
    return write_file(path, 0, bytes, length);
  char temporary[PATH_MAX];
  if (!copy_path(temporary, path, ".tmp")) return ENAMETOOLONG;
  int failure = write_file(temporary, O_TRUNC, bytes, length);
  if (!failure) failure = os_sync(temporary);
  if (!failure && rename(temporary, path) != 0) failure = errno;
  if (failure) {
    unlink(temporary);
    return failure;
  }
  return os_sync(dirname(temporary));
}

int os_create_file(const char *path, const void *bytes, size_t length) {
  return write_file(path, O_EXCL, bytes, length);
}

int os_append_file(const char *path, const void *bytes, size_t length) {
  return write_file(path, O_APPEND, bytes, length);
}

int os_sync(const char *path) {
  int file = open(path, O_RDONLY | O_CLOEXEC);
  if (file < 0) return errno;
  /* EINVAL: some file systems have nothing to flush for a folder. */
  int failure = fsync(file) == 0 || errno == EINVAL ? 0 : errno;
  close(file);
  return failure;
}

int os_make_folder(const char *path) {
  char parent[PATH_MAX];
  if (!copy_path(parent, path, "")) return ENAMETOOLONG;
  for (char *slash = strchr(parent, '/'); slash; slash = strchr(slash + 1, '/')) {
    if (slash[strspn(slash, "/")] == '\0') break;
    *slash = '\0';
    if (slash > parent && mkdir(parent, 0777) != 0 && errno != EEXIST) return errno;
    *slash = '/';
  }
  return mkdir(path, 0777) == 0 ? 0 : errno;
}

bool os_file_status(const char *path, FileStatus *found) {
  struct stat status;
  struct timespec now = {0};
  if (stat(path, &status) != 0 || !S_ISREG(status.st_mode)) return false;
#ifdef __APPLE__
  struct timespec written = status.st_mtimespec;
#else
  struct timespec written = status.st_mtim;
#endif
  clock_gettime(CLOCK_REALTIME, &now);
  found->bytes = status.st_size;
  found->written = (uint64_t)written.tv_sec * 1000000000 + (uint64_t)written.tv_nsec;
  found->age =
      (double)(now.tv_sec - written.tv_sec) + 1e-9 * (double)(now.tv_nsec - written.tv_nsec);
  return true;
}

int os_hold_bytes(const void *bytes, size_t length, HeldBytes *held) {
#ifdef __APPLE__
  (void)snprintf(held->path, sizeof held->path, "/tmp/golua-XXXXXX");
  held->file = mkstemp(held->path);
#else
  /* In memory, since clusters often forbid running anything from /tmp. */
  held->file = memfd_create("golua", MFD_CLOEXEC);
  (void)snprintf(held->path, sizeof held->path, "/proc/self/fd/%d", held->file);
#endif
  if (held->file < 0) return errno;
  int failure = write_file(held->path, 0, bytes, length);
  if (failure) os_release_bytes(held);
  return failure;
}

void os_release_bytes(HeldBytes *held) {
#ifdef __APPLE__
  unlink(held->path);
#endif
  close(held->file);
}
