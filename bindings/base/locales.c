#include "bindings/base/locales.h"

#include <lauxlib.h>

#include "bindings/base/parts.h"
#include "os/c_locale.h"

int call_in_c_locale(lua_State *L) {
  luaL_checkany(L, 1);
  locale_t previous = c_locale_enter();
  int status = lua_pcall(L, lua_gettop(L) - 1, LUA_MULTRET, 0);
  c_locale_leave(previous);
  return status == LUA_OK ? lua_gettop(L) : lua_error(L);
}

static int in_c_locale(lua_State *L) {
  lua_pushboolean(L, c_locale_entered());
  return 1;
}

void bind_locales(lua_State *L) {
  static const luaL_Reg functions[] = {
      {"call_in_c_locale", call_in_c_locale}, {"in_c_locale", in_c_locale}, {NULL, NULL}};
  luaL_setfuncs(L, functions, 0);
}
