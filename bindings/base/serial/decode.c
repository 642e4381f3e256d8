/* Turning bytes back into Lua values. */
#include "bindings/base/serial/format.h"

#include "bindings/base/parts.h"

typedef struct {
  lua_State *L;
  SerialForm form;
  const char *start, *at, *end;
  int objects, codecs; /* places on the stack, or 0. `objects` has tables and objects by number. */
  int count;           /* of those numbers */
} Decoder;

static void damaged(const Decoder *decoder, const char *what) {
  lua_pushfstring(decoder->L, "%s at byte %I", what, (lua_Integer)(decoder->at - decoder->start));
  raise_kind(decoder->L, ERROR_FAILURE);
}

static inline const char *take(Decoder *decoder, uint64_t length) {
  if (length > (uint64_t)(decoder->end - decoder->at)) damaged(decoder, "it is cut short");
  decoder->at += length;
  return decoder->at - length;
}

static inline uint64_t take_number(Decoder *decoder, int width) {
  return read_number(take(decoder, (uint64_t)width), width);
}

static inline void get_string(Decoder *decoder, int width) {
  uint64_t length = take_number(decoder, width);
  lua_pushlstring(decoder->L, take(decoder, length), length);
}

static void get(Decoder *decoder, int depth);

static void keep_as(const Decoder *decoder, int number) {
  if (!decoder->objects) return;
  lua_pushvalue(decoder->L, -1);
  lua_rawseti(decoder->L, decoder->objects, number);
}

static void get_table(Decoder *decoder, bool has_list, int depth) {
  lua_State *L = decoder->L;
  uint64_t items = has_list ? take_number(decoder, 4) : 0;
  if (items > (uint64_t)(decoder->end - decoder->at)) damaged(decoder, "it is cut short");
  lua_createtable(L, (int)items, items > 0 ? 0 : 4);
  keep_as(decoder, ++decoder->count);
  for (uint64_t i = 1; i <= items; i++) {
    get(decoder, depth + 1);
    lua_rawseti(L, -2, (lua_Integer)i);
  }
  for (uint64_t entries = take_number(decoder, 4); entries > 0; entries--) {
    get(decoder, depth + 1);
    get(decoder, depth + 1);
    lua_rawset(L, -3);
  }
}

static void get_object(Decoder *decoder, int depth) {
  lua_State *L = decoder->L;
  int number = ++decoder->count;
  get_string(decoder, 1);
  if (!decoder->codecs || lua_rawget(L, decoder->codecs) != LUA_TTABLE)
    damaged(decoder, "an unknown object");
  push_field(L, -1, "decode");
  lua_remove(L, -2);
  get(decoder, depth + 1);
  lua_pushstring(L, SERIAL_FORMS[decoder->form]);
  lua_call(L, 2, 1);
  keep_as(decoder, number);
}

/* Pushes the next value. */
static void get(Decoder *decoder, int depth) {
  lua_State *L = decoder->L;
  char tag = *take(decoder, 1);
  uint64_t bits = 0;
  double number = 0;
  switch (tag) {
  case 'n': lua_pushnil(L); return;
  case 't':
  case 'f': lua_pushboolean(L, tag == 't'); return;
  case 'i': lua_pushinteger(L, (lua_Integer)take_number(decoder, 8)); return;
  case 'd':
    bits = take_number(decoder, 8);
    memcpy(&number, &bits, sizeof number);
    lua_pushnumber(L, number);
    return;
  case 's': get_string(decoder, 4); return;
  case 'r':
    bits = take_number(decoder, 4);
    if (!decoder->objects || lua_rawgeti(L, decoder->objects, (lua_Integer)bits) == LUA_TNIL)
      damaged(decoder, "a reference to nothing");
    return;
  default: break;
  }
  bool known = tag == 'T' || tag == 'o' || (tag == 'L' && decoder->form != SERIAL_STORED);
  if (!known || depth > 2 * SERIAL_MOST_DEPTH) damaged(decoder, "nonsense");
  luaL_checkstack(L, LUA_MINSTACK / 2, NULL);
  if (tag == 'o')
    get_object(decoder, depth);
  else
    get_table(decoder, tag == 'L', depth);
}

void serial_decode_state(lua_State *L, const char *bytes, size_t length) {
  get(&(Decoder){L, SERIAL_STATE, bytes, bytes, .end = bytes + length}, 1);
}

/* decode(bytes, form, codecs) */
static int decode_value(lua_State *L) {
  size_t length = 0;
  const char *bytes = luaL_checklstring(L, 1, &length);
  Decoder decoder = {L,
                     luaL_checkoption(L, 2, NULL, SERIAL_FORMS),
                     bytes,
                     bytes,
                     bytes + length,
                     .objects = 4,
                     .codecs = 3};
  luaL_checktype(L, 3, LUA_TTABLE);
  lua_settop(L, 3);
  lua_newtable(L);
  get(&decoder, 1);
  if (decoder.at < decoder.end) damaged(&decoder, "stray bytes follow its end");
  return 1;
}

void bind_decode(lua_State *L) { set_function(L, "decode", decode_value); }
