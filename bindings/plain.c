#include "plain.h"

#include <string.h>

#include "base/checksum.h"
#include "base/rng.h"

/* A tag is followed by one word: the number, a string's length, or a table's count of list items.
 * After those items come its other keys and values, up to an END. */
enum { END, BOOLEAN, INTEGER, FLOAT, STRING, TABLE };
enum { HEADER = 1 + sizeof(uint64_t), MOST_DEPTH = 32, MOST_BYTES = 1 << 20 };

typedef struct {
  lua_State *L;
  Buffer *bytes;
  size_t limit;
  int seen; /* on the stack: nil, or a set of the tables packed so far */
} Packer;

static char *extend(const Packer *packer, size_t length) {
  Buffer *bytes = packer->bytes;
  if (length > packer->limit - bytes->length)
    luaL_error(packer->L, "a state may take at most %d bytes", MOST_BYTES);
  if (length > bytes->capacity - bytes->length && !buffer_reserve(bytes, length))
    luaL_error(packer->L, ERROR_NO_MEMORY);
  bytes->length += length;
  return (char *)bytes->bytes + bytes->length - length;
}

static uint64_t put(const Packer *packer, char tag, uint64_t word) {
  char *out = extend(packer, HEADER);
  *out = tag;
  memcpy(out + 1, &word, sizeof word);
  return rng_scramble(word + RNG_STEP * (uint64_t)tag);
}

static uint64_t pack(const Packer *packer, int depth);

/* A table in two places would come back as two tables, and the game would quietly be another. */
static void note_table(const Packer *packer) {
  lua_State *L = packer->L;
  if (lua_isnil(L, packer->seen)) {
    lua_createtable(L, 0, 4);
    lua_replace(L, packer->seen);
  }
  if (lua_rawgetp(L, packer->seen, lua_topointer(L, -1)) != LUA_TNIL)
    luaL_error(L, "a state may not hold itself, nor one table in two places");
  lua_pushboolean(L, true);
  lua_rawsetp(L, packer->seen, lua_topointer(L, -3));
  lua_pop(L, 1);
}

/* The entries' hashes are added up, since the order that `next` gives them in varies. */
static uint64_t pack_table(const Packer *packer, int depth) {
  lua_State *L = packer->L;
  if (depth > MOST_DEPTH) luaL_error(L, "a state may not nest over %d deep", MOST_DEPTH);
  if (lua_getmetatable(L, -1)) luaL_error(L, "a state may not hold a table with a metatable");
  luaL_checkstack(L, 4, NULL);
  if (depth > 1) note_table(packer);
  size_t header = packer->bytes->length;
  uint64_t sum = put(packer, TABLE, 0), items = 0;
  for (; lua_rawgeti(L, -1, (lua_Integer)items + 1) != LUA_TNIL; items++)
    sum = rng_scramble(sum) + pack(packer, depth + 1);
  memcpy((char *)packer->bytes->bytes + header + 1, &items, sizeof items);
  while (lua_next(L, -2)) { /* from the nil that ended the list */
    if (lua_isinteger(L, -2) && (uint64_t)lua_tointeger(L, -2) - 1 < items) {
      lua_pop(L, 1);
      continue;
    }
    if (lua_istable(L, -2)) luaL_error(L, "a state may not have a table as a key");
    lua_pushvalue(L, -2);
    uint64_t key = pack(packer, depth + 1);
    sum += rng_scramble(rng_scramble(key) + pack(packer, depth + 1));
  }
  *extend(packer, 1) = END;
  return rng_scramble(sum);
}

/* Packs the value on top of the stack, and pops it. */
static uint64_t pack(const Packer *packer, int depth) {
  lua_State *L = packer->L;
  uint64_t hash = 0;
  int type = lua_type(L, -1);
  if (lua_isinteger(L, -1)) {
    hash = put(packer, INTEGER, (uint64_t)lua_tointeger(L, -1));
  } else if (type == LUA_TNUMBER) {
    double number = lua_tonumber(L, -1);
    memcpy(&hash, &number, sizeof hash);
    hash = put(packer, FLOAT, hash);
  } else if (type == LUA_TBOOLEAN) {
    hash = put(packer, BOOLEAN, (uint64_t)lua_toboolean(L, -1));
  } else if (type == LUA_TSTRING) {
    size_t length = 0;
    const char *text = lua_tolstring(L, -1, &length);
    hash = put(packer, STRING, length) ^ checksum(text, length);
    memcpy(extend(packer, length), text, length);
  } else if (type == LUA_TTABLE) {
    hash = pack_table(packer, depth);
  } else {
    luaL_error(L, "a state holds only booleans, numbers, strings and tables, not a %s",
               luaL_typename(L, -1));
  }
  lua_pop(L, 1);
  return hash;
}

uint64_t plain_pack(lua_State *L, int index, Buffer *bytes) {
  lua_pushnil(L);
  lua_pushvalue(L, index);
  uint64_t hash = pack(&(Packer){L, bytes, bytes->length + MOST_BYTES, lua_gettop(L) - 1}, 1);
  lua_pop(L, 1);
  return hash;
}

const char *plain_unpack(lua_State *L, const char *bytes) {
  char tag = *bytes;
  uint64_t word = 0;
  double number = 0;
  memcpy(&word, bytes + 1, sizeof word);
  memcpy(&number, &word, sizeof number);
  bytes += HEADER;
  switch (tag) {
  case BOOLEAN: lua_pushboolean(L, (int)word); return bytes;
  case INTEGER: lua_pushinteger(L, (lua_Integer)word); return bytes;
  case FLOAT: lua_pushnumber(L, number); return bytes;
  case STRING: lua_pushlstring(L, bytes, word); return bytes + word;
  default: break;
  }
  luaL_checkstack(L, 4, NULL);
  lua_createtable(L, (int)word, word > 0 ? 0 : 4);
  for (int i = 1; i <= (int)word; i++) {
    bytes = plain_unpack(L, bytes);
    lua_rawseti(L, -2, i);
  }
  while (*bytes != END) {
    bytes = plain_unpack(L, plain_unpack(L, bytes));
    lua_rawset(L, -3);
  }
  return bytes + 1;
}
