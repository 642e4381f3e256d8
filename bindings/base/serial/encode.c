/* Turning Lua values into bytes. */
#include "bindings/base/serial/format.h"

#include <stdlib.h>

#include "bindings/base/parts.h"

#define BYTES_TYPE "golua.Bytes"

enum { MOST_STATE_BYTES = 1 << 20 };

typedef struct {
  lua_State *L;
  SerialForm form;
  Buffer *bytes;
  size_t limit; /* of the buffer's length */
  /* Places on the stack. `numbers` is nil, or the number of each table and object met so far. A
   * state has no `codecs` and no `refuse`. */
  int numbers, codecs, refuse;
  int count; /* of those numbers */
} Encoder;

/* The keys that lead from the root to a value, last first. The root's Path has the depth 1. */
typedef struct Path {
  const struct Path *parent;
  int depth;
  int key;          /* its place on the stack; 0 for a list item */
  lua_Integer item; /* the key of a list item */
} Path;

typedef enum { NOT_PLAIN, TOO_DEEP, SHARED, TABLE_AS_KEY, BY_CODEC } Problem;

static void refuse_state(lua_State *L, Problem problem) {
  if (problem == TOO_DEEP)
    luaL_error(L, "a state may not nest over %d deep", SERIAL_MOST_STATE_DEPTH);
  if (problem == SHARED) luaL_error(L, "a state may not hold itself, nor one table in two places");
  if (problem == TABLE_AS_KEY) luaL_error(L, "a state may not have a table as a key");
  if (lua_istable(L, -1)) luaL_error(L, "a state may not hold a table with a metatable");
  luaL_error(L, "a state holds only booleans, numbers, strings and tables, not a %s",
             luaL_typename(L, -1));
}

/* Raises. On top of the stack is the value that cannot be encoded, or its codec's reason. */
static void refuse(const Encoder *encoder, const Path *path, Problem problem) {
  lua_State *L = encoder->L;
  if (encoder->form == SERIAL_STATE) refuse_state(L, problem);
  lua_pushvalue(L, encoder->refuse);
  lua_newtable(L);
  for (; path->parent; path = path->parent) {
    if (path->key)
      lua_pushvalue(L, path->key);
    else
      lua_pushinteger(L, path->item);
    lua_rawseti(L, -2, path->depth - 1);
  }
  lua_pushvalue(L, -3);
  if (problem == TOO_DEEP) lua_pushliteral(L, "it is nested too deeply");
  if (problem == BY_CODEC) lua_pushvalue(L, -1);
  lua_call(L, problem == NOT_PLAIN ? 2 : 3, 0);
  luaL_error(L, "the value cannot be encoded");
}

static inline char *extend(const Encoder *encoder, size_t length) {
  Buffer *bytes = encoder->bytes;
  if (length > encoder->limit - bytes->length)
    luaL_error(encoder->L, "a state may take at most %d bytes", MOST_STATE_BYTES);
  if (length > bytes->capacity - bytes->length && !buffer_reserve(bytes, length))
    raise_no_memory(encoder->L);
  bytes->length += length;
  return (char *)bytes->bytes + bytes->length - length;
}

static inline void put_tagged(const Encoder *encoder, char tag, uint64_t number, int width) {
  char *out = extend(encoder, 1 + (size_t)width);
  *out = tag;
  write_number(out + 1, number, width);
}

/* Puts the string on top of the stack, after its length in `width` bytes. */
static inline void put_string(const Encoder *encoder, char tag, int width) {
  size_t length = 0;
  const char *text = lua_tolstring(encoder->L, -1, &length);
  if ((uint64_t)length >> 8 * width) luaL_error(encoder->L, "a string is too long to encode");
  put_tagged(encoder, tag, length, width);
  memcpy(extend(encoder, length), text, length);
}

static void put(Encoder *encoder, const Path *path);

/* Puts the key and value on top of the stack, and pops the value. */
static void put_entry(Encoder *encoder, const Path *parent) {
  lua_State *L = encoder->L;
  Path path = {parent, parent->depth + 1, .key = lua_gettop(L) - 1};
  if (encoder->form == SERIAL_STATE && lua_istable(L, path.key))
    refuse(encoder, &path, TABLE_AS_KEY);
  lua_pushvalue(L, path.key);
  put(encoder, &path);
  put(encoder, &path);
}

static void put_unsorted(Encoder *encoder, const Path *path) {
  lua_State *L = encoder->L;
  size_t items_at = encoder->bytes->length + 1;
  put_tagged(encoder, 'L', 0, 4);
  Path item = {path, path->depth + 1, .item = 1};
  for (; lua_rawgeti(L, -1, item.item) != LUA_TNIL; item.item++) put(encoder, &item);
  uint64_t items = (uint64_t)item.item - 1, others = 0;

  size_t others_at = encoder->bytes->length;
  extend(encoder, 4);
  while (lua_next(L, -2)) { /* from the nil that ended the list */
    if (lua_isinteger(L, -2) && (uint64_t)lua_tointeger(L, -2) - 1 < items) {
      lua_pop(L, 1);
      continue;
    }
    put_entry(encoder, path);
    others++;
  }
  write_number((char *)encoder->bytes->bytes + items_at, items, 4);
  write_number((char *)encoder->bytes->bytes + others_at, others, 4);
}

/* Keys are stored in this order: numbers, strings, false, true, and then the rest as they come. */
typedef struct {
  int group, place; /* `place` is in the list of unsorted keys */
  double number;
  lua_Integer integer; /* parts integers that round to the same float */
  bool is_float;
  const char *text;
  size_t length;
} Key;

static int compare_keys(const void *first, const void *second) {
  const Key *a = first, *b = second;
  if (a->group != b->group) return a->group - b->group;
  if (a->number != b->number) return a->number < b->number ? -1 : 1;
  if (a->is_float != b->is_float) return a->is_float ? 1 : -1; /* only 2^63 gets here */
  if (a->integer != b->integer) return a->integer < b->integer ? -1 : 1;
  if (!a->text) return a->place - b->place;
  int order = memcmp(a->text, b->text, a->length < b->length ? a->length : b->length);
  return order != 0 ? order : (a->length > b->length) - (a->length < b->length);
}

static Key describe_key(lua_State *L, int place) {
  Key key = {.group = 3, .place = place};
  if (lua_type(L, -1) == LUA_TNUMBER) {
    key.group = 0;
    key.number = lua_tonumber(L, -1);
    key.is_float = !lua_isinteger(L, -1);
    key.integer = lua_tointeger(L, -1);
  } else if (lua_type(L, -1) == LUA_TSTRING) {
    key.group = 1;
    key.text = lua_tolstring(L, -1, &key.length);
  } else if (lua_isboolean(L, -1)) {
    key.group = 2;
    key.number = lua_toboolean(L, -1);
  }
  return key;
}

/* Pushes a list of the keys of the table on top of the stack, and their order. */
static const Key *push_sorted_keys(lua_State *L, int *count) {
  int table = lua_gettop(L);
  lua_createtable(L, *count, 0);
  Key *keys = push_scratch(L, (size_t)*count, sizeof *keys);
  int found = 0;
  for (lua_pushnil(L); found < *count && lua_next(L, table); found++) {
    lua_copy(L, -2, -1);
    keys[found] = describe_key(L, found + 1);
    lua_rawseti(L, table + 1, found + 1);
  }
  lua_settop(L, table + 2);
  *count = found; /* a finaliser may have changed the table */
  qsort(keys, (size_t)found, sizeof *keys, compare_keys);
  return keys;
}

static void put_sorted(Encoder *encoder, const Path *path) {
  lua_State *L = encoder->L;
  int table = lua_gettop(L), count = 0;
  bool in_order = true; /* the keys come as 1, 2, 3 ..., so they need no sorting */
  for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1)) {
    count++;
    in_order = in_order && lua_isinteger(L, -2) && lua_tointeger(L, -2) == count;
  }
  const Key *keys = in_order ? NULL : push_sorted_keys(L, &count);
  put_tagged(encoder, 'T', (uint64_t)count, 4);
  for (int i = 0; i < count; i++) {
    if (keys)
      lua_rawgeti(L, table + 1, keys[i].place);
    else
      lua_pushinteger(L, i + 1);
    lua_pushvalue(L, -1);
    lua_rawget(L, table);
    put_entry(encoder, path);
    lua_pop(L, 1);
  }
  lua_settop(L, table);
}

/* Numbers the table or object on top of the stack. If it has a number already, returns that. */
static lua_Integer number_once(Encoder *encoder) {
  lua_State *L = encoder->L;
  if (lua_isnil(L, encoder->numbers)) {
    lua_createtable(L, 0, 4);
    lua_replace(L, encoder->numbers);
  }
  lua_pushvalue(L, -1);
  lua_rawget(L, encoder->numbers);
  lua_Integer known = lua_tointeger(L, -1);
  lua_pop(L, 1);
  if (known > 0) return known;
  lua_pushvalue(L, -1);
  lua_pushinteger(L, ++encoder->count);
  lua_rawset(L, encoder->numbers);
  return 0;
}

/* Puts the object on top of the stack as its class's name and the value that its codec gives. */
static void put_object(Encoder *encoder, const Path *path) {
  lua_State *L = encoder->L;
  int object = lua_gettop(L);
  bool named = encoder->codecs && luaL_getmetafield(L, object, "__metatable") == LUA_TSTRING;
  if (!named || push_field(L, encoder->codecs, lua_tostring(L, -1)) != LUA_TTABLE) {
    lua_settop(L, object);
    refuse(encoder, path, NOT_PLAIN);
  }
  push_field(L, -1, "encode");
  lua_pushvalue(L, object);
  lua_pushstring(L, SERIAL_FORMS[encoder->form]);
  lua_call(L, 2, 2);
  if (lua_isnil(L, -2)) refuse(encoder, path, BY_CODEC);
  lua_copy(L, object + 1, -1);
  put_string(encoder, 'o', 1);
  lua_pop(L, 1);
  put(encoder, path);
  lua_settop(L, object);
}

static void put_table_or_object(Encoder *encoder, const Path *path) {
  lua_State *L = encoder->L;
  bool state = encoder->form == SERIAL_STATE;
  luaL_checkstack(L, LUA_MINSTACK / 2, NULL);
  /* Most states are one table, and need no numbers. If one holds itself, that shows a level down.
   */
  lua_Integer known = state && path->depth == 1 ? 0 : number_once(encoder);
  if (known > 0) {
    if (state) refuse(encoder, path, SHARED);
    put_tagged(encoder, 'r', (uint64_t)known, 4);
    return;
  }
  bool has_class = lua_getmetatable(L, -1);
  if (has_class) lua_pop(L, 1);
  if (has_class || !lua_istable(L, -1))
    put_object(encoder, path);
  else if (path->depth > (state ? SERIAL_MOST_STATE_DEPTH : SERIAL_MOST_DEPTH))
    refuse(encoder, path, TOO_DEEP);
  else if (encoder->form == SERIAL_STORED)
    put_sorted(encoder, path);
  else
    put_unsorted(encoder, path);
}

/* Puts the value on top of the stack, and pops it. */
static void put(Encoder *encoder, const Path *path) {
  lua_State *L = encoder->L;
  int type = lua_type(L, -1);
  if (type == LUA_TNUMBER && lua_isinteger(L, -1)) {
    put_tagged(encoder, 'i', (uint64_t)lua_tointeger(L, -1), 8);
  } else if (type == LUA_TNUMBER) {
    double number = lua_tonumber(L, -1);
    uint64_t bits = 0;
    memcpy(&bits, &number, sizeof bits);
    put_tagged(encoder, 'd', bits, 8);
  } else if (type == LUA_TSTRING) {
    put_string(encoder, 's', 4);
  } else if (type == LUA_TBOOLEAN) {
    *extend(encoder, 1) = lua_toboolean(L, -1) ? 't' : 'f';
  } else if (type == LUA_TNIL) {
    *extend(encoder, 1) = 'n';
  } else {
    put_table_or_object(encoder, path);
  }
  lua_pop(L, 1);
}

static void encode(Encoder encoder, int index) {
  lua_pushnil(encoder.L);
  encoder.numbers = lua_gettop(encoder.L);
  lua_pushvalue(encoder.L, index);
  put(&encoder, &(Path){.depth = 1});
  lua_pop(encoder.L, 1);
}

void serial_encode_state(lua_State *L, int index, Buffer *bytes) {
  encode((Encoder){L, SERIAL_STATE, bytes, .limit = bytes->length + MOST_STATE_BYTES}, index);
}

static int release_bytes(lua_State *L) {
  buffer_release(luaL_checkudata(L, 1, BYTES_TYPE));
  return 0;
}

/* encode(value, form, codecs, refuse) */
static int encode_value(lua_State *L) {
  Encoder encoder = {L, luaL_checkoption(L, 2, NULL, SERIAL_FORMS), .limit = SIZE_MAX, .codecs = 3,
                     .refuse = 4};
  luaL_checktype(L, 3, LUA_TTABLE);
  luaL_checktype(L, 4, LUA_TFUNCTION);
  encoder.bytes = lua_newuserdatauv(L, sizeof(Buffer), 0);
  *encoder.bytes = (Buffer){0};
  luaL_setmetatable(L, BYTES_TYPE);
  lua_toclose(L, -1);
  encode(encoder, 1);
  lua_pushlstring(L, encoder.bytes->bytes, encoder.bytes->length);
  return 1;
}

void bind_encode(lua_State *L) {
  static const luaL_Reg metamethods[] = {
      {"__gc", release_bytes}, {"__close", release_bytes}, {NULL, NULL}};
  define_type(L, BYTES_TYPE, metamethods, NULL);
  set_function(L, "encode", encode_value);
}
