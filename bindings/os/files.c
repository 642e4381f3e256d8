/* What Lua's own libraries lack: folders, locks and durable writes. A failure returns nil,
 * a message and errno, as in the io library. */
#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/checksum.h"
#include "bindings/base/check.h"
#include "bindings/base/parts.h"
#include "os/file.h"
#include "os/lock.h"

#define LOCK_TYPE "golua.Lock"
#define LISTING_TYPE "golua.Listing"

/* The path is argument 1. Finding that something is there already gives false, and is no failure.
 */
static int push_status(lua_State *L, int failure) {
  if (failure == EEXIST) {
    lua_pushboolean(L, false);
    return 1;
  }
  if (failure == ENOMEM) return raise_no_memory(L);
  errno = failure;
  return luaL_fileresult(L, failure == 0, lua_tostring(L, 1));
}

static int write_with(lua_State *L, int (*write)(const char *, const void *, size_t)) {
  const char *path = check_text(L, 1);
  size_t length = 0;
  const char *bytes = luaL_checklstring(L, 2, &length);
  return push_status(L, write(path, bytes, length));
}

static int replace_file(lua_State *L) { return write_with(L, os_replace_file); }

static int create_file(lua_State *L) { return write_with(L, os_create_file); }

static int append_file(lua_State *L) { return write_with(L, os_append_file); }

static int truncate_file(lua_State *L) {
  const char *path = check_text(L, 1);
  return push_status(L, truncate(path, (off_t)luaL_checkinteger(L, 2)) == 0 ? 0 : errno);
}

static int sync_file(lua_State *L) { return push_status(L, os_sync(check_text(L, 1))); }

static int make_folder(lua_State *L) { return push_status(L, os_make_folder(check_text(L, 1))); }

static int file_kind(lua_State *L) {
  struct stat status;
  if (stat(check_text(L, 1), &status) != 0) return push_status(L, errno);
  lua_pushstring(L, S_ISDIR(status.st_mode) ? "folder" : "file");
  lua_pushinteger(L, status.st_size);
  return 2;
}

/* An ordinary file's size, when it was last written, and how many seconds ago that was. */
static int file_status(lua_State *L) {
  FileStatus status;
  if (!os_file_status(check_text(L, 1), &status)) return 0;
  lua_pushinteger(L, status.bytes);
  lua_pushinteger(L, (lua_Integer)status.written);
  lua_pushnumber(L, status.age);
  return 3;
}

/* A CR before an LF does not count, since git may add or remove it. */
static int file_checksum(lua_State *L) {
  FILE *file = fopen(check_text(L, 1), "rbe");
  if (!file) return push_status(L, errno);
  uint64_t sum = checksum("", 0);
  for (int byte = getc_unlocked(file), next = 0; byte != EOF; byte = next) {
    next = getc_unlocked(file);
    if (byte != '\r' || next != '\n') sum = checksum_add(sum, (uint8_t)byte);
  }
  (void)fclose(file);
  lua_pushinteger(L, (lua_Integer)sum);
  return 1;
}

static int flush_files(lua_State *L) {
  (void)L;
  (void)fflush(NULL);
  return 0;
}

static int change_folder(lua_State *L) {
  return push_status(L, chdir(check_text(L, 1)) == 0 ? 0 : errno);
}

static int absolute_path(lua_State *L) {
  char path[PATH_MAX];
  if (!realpath(check_text(L, 1), path)) return push_status(L, errno);
  lua_pushstring(L, path);
  return 1;
}

static int close_listing(lua_State *L) {
  DIR **folder = luaL_checkudata(L, 1, LISTING_TYPE);
  if (*folder) closedir(*folder);
  *folder = NULL;
  return 0;
}

/* The names in a folder, in no particular order. */
static int list_folder(lua_State *L) {
  const char *path = check_text(L, 1);
  DIR **folder = lua_newuserdatauv(L, sizeof(DIR *), 0);
  *folder = NULL;
  luaL_setmetatable(L, LISTING_TYPE);
  lua_toclose(L, -1);
  *folder = opendir(path);
  if (!*folder) return push_status(L, errno);
  lua_newtable(L);
  int count = 0;
  for (;;) {
    errno = 0;
    const struct dirent *entry = readdir(*folder);
    if (!entry) return errno ? push_status(L, errno) : 1;
    if (strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0) continue;
    lua_pushstring(L, entry->d_name);
    lua_rawseti(L, -2, ++count);
  }
}

static int unlock(lua_State *L) {
  os_unlock(luaL_checkudata(L, 1, LOCK_TYPE));
  return 0;
}

static int lock_holds(lua_State *L) {
  lua_pushboolean(L, os_lock_holds(luaL_checkudata(L, 1, LOCK_TYPE), check_text(L, 2)));
  return 1;
}

/* The lock. If someone else has it: false, and the lock's file if a crash may have left that. */
static int lock_folder(lua_State *L) {
  const char *path = check_text(L, 1);
  FolderLock *lock = lua_newuserdatauv(L, sizeof *lock, 0);
  lock->owner = 0;
  luaL_setmetatable(L, LOCK_TYPE);
  int failure = os_lock_folder(path, lock);
  if (failure != EWOULDBLOCK && failure != EBUSY) return failure ? push_status(L, failure) : 1;
  lua_pushboolean(L, false);
  lua_pushstring(L, failure == EBUSY ? lock->path : NULL);
  return 2;
}

void bind_files(lua_State *L) {
  static const luaL_Reg lock_metamethods[] = {{"__gc", unlock}, {"__close", unlock}, {NULL, NULL}};
  static const luaL_Reg lock_methods[] = {{"release", unlock}, {"holds", lock_holds}, {NULL, NULL}};
  static const luaL_Reg functions[] = {
      {"replace_file", replace_file},
      {"create_file", create_file},
      {"append_file", append_file},
      {"truncate_file", truncate_file},
      {"sync", sync_file},
      {"make_folder", make_folder},
      {"list_folder", list_folder},
      {"file_kind", file_kind},
      {"file_status", file_status},
      {"file_checksum", file_checksum},
      {"flush_files", flush_files},
      {"change_folder", change_folder},
      {"absolute_path", absolute_path},
      {"lock_folder", lock_folder},
      {NULL, NULL},
  };
  static const luaL_Reg listing_metamethods[] = {
      {"__gc", close_listing}, {"__close", close_listing}, {NULL, NULL}};
  define_type(L, LISTING_TYPE, listing_metamethods, NULL);
  define_type(L, LOCK_TYPE, lock_metamethods, lock_methods);
  luaL_setfuncs(L, functions, 0);
}
