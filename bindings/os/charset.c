/* Text in other character sets, through the C library's iconv. */
#include <errno.h>
#include <iconv.h>
#include <stdint.h>

#include "bindings/base/check.h"
#include "bindings/base/parts.h"

/* No character set takes more than this many bytes of UTF-8 for one of its own. */
enum { MOST_GROWTH = 12 };

/* to_utf8(bytes, charset) gives the text. If a byte does not fit, it gives nil and the text before
 * that byte. It gives nothing if the set is unknown. */
static int to_utf8(lua_State *L) {
  size_t left = 0;
  char *in = (char *)luaL_checklstring(L, 1, &left);
  const char *charset = check_text(L, 2);
  size_t room = MOST_GROWTH * (left + 1);
  char *start = push_scratch(L, room, 1), *out = start;

  iconv_t converter = iconv_open("UTF-8", charset);
  if ((intptr_t)converter == -1) return errno == ENOMEM ? raise_no_memory(L) : 0;
  bool fits = iconv(converter, &in, &left, &out, &room) != (size_t)-1;
  iconv(converter, NULL, NULL, &out, &room); /* flushes a letter that was held for an accent */
  iconv_close(converter);
  if (!fits) lua_pushnil(L);
  lua_pushlstring(L, start, (size_t)(out - start));
  return fits ? 1 : 2;
}

void bind_charset(lua_State *L) { set_function(L, "to_utf8", to_utf8); }
