/* Extended regular expressions, through the C library. */
#include <regex.h>

#include "bindings/base/check.h"
#include "bindings/base/parts.h"

/* matches(text, expression) ignores letter case. It gives nothing if the expression is faulty. */
static int matches(lua_State *L) {
  const char *text = check_text(L, 1);
  regex_t compiled;
  if (regcomp(&compiled, check_text(L, 2), REG_EXTENDED | REG_ICASE | REG_NOSUB) != 0) return 0;
  bool found = regexec(&compiled, text, 0, NULL, 0) == 0;
  regfree(&compiled);
  lua_pushboolean(L, found);
  return 1;
}

void bind_regex(lua_State *L) { set_function(L, "matches", matches); }
