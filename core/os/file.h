/* Writing files so that they survive a crash. Every function that returns int gives 0 or an errno
 * value. The module keeps no state, so any thread may call it. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Gives `path` new contents: after a failure or a crash it holds all of the old or all of the new.
 * It writes `path`.tmp on the way, so two writers of one path need a lock. A device or a pipe
 * is written to, and never replaced. */
int os_replace_file(const char *path, const void *bytes, size_t length);

/* Writes a file that must be new; EEXIST if it is not. A failure leaves no file. */
int os_create_file(const char *path, const void *bytes, size_t length);

/* Appends to `path`, creating it if need be. A failure may leave some of the bytes written. */
int os_append_file(const char *path, const void *bytes, size_t length);

/* Returns once a file's contents, or a folder's entries, are on the disk. */
int os_sync(const char *path);

/* Makes a folder and any missing parents; EEXIST if the last part was already there. */
int os_make_folder(const char *path);

typedef struct {
  int64_t bytes;
  uint64_t written; /* when it was last written, in nanoseconds */
  double age;       /* the seconds since then */
} FileStatus;

/* False unless the path leads to an ordinary file, and not to a folder, a device or a pipe. */
bool os_file_status(const char *path, FileStatus *found);

/* Bytes that have a path for a while, for a function such as dlopen that takes nothing else. */
typedef struct {
  int file;
  char path[64];
} HeldBytes;

int os_hold_bytes(const void *bytes, size_t length, HeldBytes *held);
void os_release_bytes(HeldBytes *held);
