/* golua.Position in a game that is written in Lua: starting one, its definition and its state. */
#include "bindings/base/parts.h"
#include "bindings/games/lua_game.h"
#include "bindings/games/position.h"

static int start(lua_State *L) {
  luaL_checktype(L, 1, LUA_TTABLE);
  LuaGame *self = (LuaGame *)push_blank_position(L, &lua_game);
  lua_rules_read(L, 1, &self->rules);
  Error error;
  return lua_game_start(self, L, &error) ? 1 : raise_error(L, &error);
}

/* Nothing for a game that is written in C. */
static int definition(lua_State *L) {
  const LuaGame *self = lua_game_of(check_position(L, 1));
  if (!self) return 0;
  lua_pushlstring(L, self->rules->definition, self->rules->definition_length);
  return 1;
}

/* It reads a copy of the position, since a finaliser could change the original meanwhile. */
static int state(lua_State *L) {
  const Game *game = check_position(L, 1);
  refuse_arguments(L);
  if (!lua_game_of(game))
    return luaL_error(L, "only a game in Lua has a state; for %s, use pos:inputs() or pos:at()",
                      game->type->info(game).name);
  lua_game_push_state(L, lua_game_of(push_position(L, game)));
  return 1;
}

void bind_lua_position(lua_State *L) {
  static const luaL_Reg functions[] = {
      {"start_lua_game", start}, {"game_definition", definition}, {NULL, NULL}};
  static const luaL_Reg methods[] = {{"state", state}, {NULL, NULL}};
  add_methods(L, POSITION_TYPE, methods);
  luaL_setfuncs(L, functions, 0);
}
