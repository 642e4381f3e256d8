#include "bindings/base/objects.h"

#include "bindings/base/check.h"
#include "bindings/base/parts.h"

static const char OBJECTS_KEY = 0;

void mark_as_object(lua_State *L) {
  lua_pushnil(L);
  if (lua_next(L, -2)) {
    lua_pop(L, 2);
    return;
  }
  lua_rawgetp(L, LUA_REGISTRYINDEX, &OBJECTS_KEY);
  lua_pushvalue(L, -2);
  lua_pushboolean(L, true);
  lua_rawset(L, -3);
  lua_pop(L, 1);
}

/* `objects` is the set of the marked tables, which does not keep them alive. */
void bind_objects(lua_State *L) {
  lua_newtable(L);
  lua_createtable(L, 0, 1);
  set_text(L, "__mode", "k");
  lua_setmetatable(L, -2);
  lua_pushvalue(L, -1);
  lua_rawsetp(L, LUA_REGISTRYINDEX, &OBJECTS_KEY);
  lua_setfield(L, -2, "objects");
}
