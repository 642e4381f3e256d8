#include "bindings/base/simd.h"

#include <stdlib.h>

#include "base/words.h"
#include "bindings/base/parts.h"

Simd check_simd(lua_State *L) {
  const char *wanted = getenv("GOLUA_KERNEL");
  if (!wanted || !*wanted) return simd_fastest();
  for (Simd simd = SIMD_SCALAR; simd < SIMD_COUNT; simd++)
    if (simd_supported(simd) && words_equal(simd_name(simd), wanted)) return simd;

  lua_pushfstring(L, "GOLUA_KERNEL is '%s', but this processor's kernels are:", wanted);
  for (int simd = SIMD_COUNT - 1; simd >= SIMD_SCALAR; simd--) {
    if (!simd_supported(simd)) continue;
    lua_pushfstring(L, " %s", simd_name(simd));
    lua_concat(L, 2);
  }
  raise_kind(L, ERROR_FAILURE);
  return SIMD_SCALAR; /* not reached */
}

static int kernel_name(lua_State *L) {
  lua_pushstring(L, simd_name(check_simd(L)));
  return 1;
}

void bind_simd(lua_State *L) { set_function(L, "kernel", kernel_name); }
