#include "lua_rules.h"

#include <stdlib.h>
#include <string.h>

#include "base/checksum.h"
#include "base/words.h"

static int compare_names(const void *a, const void *b) {
  return words_compare(((const NamedMove *)a)->name.text, ((const NamedMove *)b)->name.text);
}

static void copy_name(lua_State *L, int list, int item, char *name, size_t room) {
  size_t length = 0;
  const char *text = lua_rawgeti(L, list, item) == LUA_TSTRING ? lua_tolstring(L, -1, &length) : "";
  if (length == 0 || length >= room) luaL_error(L, "a name must have 1 to %d bytes", (int)room - 1);
  memcpy(name, text, length + 1);
  lua_pop(L, 1);
}

static void read_moves(lua_State *L, int description, LuaRules *rules) {
  push_field(L, description, "all_moves");
  int list = lua_gettop(L), count = check_list(L, list, 1, LUA_RULES_MAX_MOVES);
  rules->names = calloc((size_t)count, sizeof *rules->names);
  rules->sorted = calloc((size_t)count, sizeof *rules->sorted);
  if (!rules->names || !rules->sorted) {
    luaL_error(L, ERROR_NO_MEMORY);
    return;
  }
  for (int move = 0; move < count; move++) {
    copy_name(L, list, move + 1, rules->names[move].text, sizeof(MoveName));
    rules->sorted[move] = (NamedMove){rules->names[move], (Move)move};
  }
  qsort(rules->sorted, (size_t)count, sizeof *rules->sorted, compare_names);
  rules->facts.move_range = count;
}

static void read_features(lua_State *L, int description, LuaRules *rules) {
  push_field(L, description, "features");
  push_field(L, description, "weights");
  int weights = lua_gettop(L), count = check_list(L, weights - 1, 1, GAME_MAX_FEATURES);
  check_list(L, weights, count, count);
  for (int i = 0; i < count; i++) {
    copy_name(L, weights - 1, i + 1, rules->feature_names[i], LUA_RULES_NAME_BYTES);
    rules->features[i] = (Feature){rules->feature_names[i], item_number(L, weights, i + 1)};
  }
  rules->facts.features = rules->features;
  rules->facts.feature_count = count;
}

void lua_rules_read(lua_State *L, int description, LuaRules **rules) {
  int top = lua_gettop(L);
  size_t length = 0;
  push_field(L, description, "recipe");
  const char *recipe = luaL_checklstring(L, top + 1, &length);
  LuaRules *made = *rules = calloc(1, sizeof *made + length);
  if (!made) {
    luaL_error(L, ERROR_NO_MEMORY);
    return;
  }
  atomic_init(&made->users, 1);
  made->recipe = memcpy(made + 1, recipe, length);
  made->recipe_length = length;
  made->key = checksum(recipe, length);
  made->max_moves = field_int(L, description, "max_moves", 1, INT_MAX);
  made->facts.memoryless = true;
  made->facts.inputs = field_int(L, description, "inputs", 0, GAME_MAX_INPUTS);
  made->facts.full_score = field_number(L, description, "full_score", 0, 1e15);
  read_moves(L, description, made);
  read_features(L, description, made);
  lua_settop(L, top);
}

LuaRules *lua_rules_share(LuaRules *rules) {
  atomic_fetch_add(&rules->users, 1);
  return rules;
}

void lua_rules_drop(LuaRules *rules) {
  if (!rules || atomic_fetch_sub(&rules->users, 1) > 1) return;
  free(rules->names);
  free(rules->sorted);
  free(rules);
}

bool lua_rules_find(const LuaRules *rules, const char *name, Move *move) {
  for (int low = 0, high = rules->facts.move_range; low < high;) {
    int middle = (low + high) / 2, order = words_compare(name, rules->sorted[middle].name.text);
    *move = rules->sorted[middle].move;
    if (order == 0) return true;
    *(order < 0 ? &high : &low) = middle + (order > 0);
  }
  return false;
}

void lua_rules_push(lua_State *L, const LuaRules *rules, const char *name) {
  luaL_getsubtable(L, LUA_REGISTRYINDEX, "golua.games");
  if (lua_rawgeti(L, -1, (lua_Integer)rules->key) == LUA_TNIL) {
    lua_pop(L, 1);
    lua_getglobal(L, "require");
    lua_pushliteral(L, "golua.games.script");
    lua_call(L, 1, 1);
    lua_getfield(L, -1, "rebuild");
    lua_pushlstring(L, rules->recipe, rules->recipe_length);
    lua_call(L, 1, 1);
    lua_remove(L, -2);
    lua_pushvalue(L, -1);
    lua_rawseti(L, -3, (lua_Integer)rules->key);
  }
  lua_getfield(L, -1, name);
  lua_replace(L, -3);
  lua_pop(L, 1);
}
