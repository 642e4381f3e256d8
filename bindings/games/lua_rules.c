#include "bindings/games/lua_rules.h"

#include <stdlib.h>
#include <string.h>

#include "base/board_features.h"
#include "base/checksum.h"
#include "base/words.h"

/* The slot of `by_name` that has this name, or else the free one where it belongs. */
static Move *slot_for(const LuaRules *rules, const char *name) {
  uint32_t hash = 0;
  for (const char *letter = name; *letter; letter++)
    hash = (hash + (uint8_t)words_capital(*letter)) * 0x9e3779b1U;
  for (uint32_t index = hash >> 15;; index++) {
    Move *slot = &rules->by_name[index & rules->name_mask];
    if (*slot == 0 || words_equal(name, rules->names[*slot - 1].text)) return slot;
  }
}

/* Zeroed memory, which lua_rules_drop frees. */
static void *allocate(lua_State *L, size_t count, size_t size) {
  void *memory = calloc(count, size);
  if (memory) return memory;
  raise_no_memory(L);
  __builtin_unreachable();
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
  rules->names = allocate(L, (size_t)count, sizeof *rules->names);
  while (rules->name_mask < 2 * (uint32_t)count) rules->name_mask = 2 * rules->name_mask + 1;
  rules->by_name = allocate(L, (size_t)rules->name_mask + 1, sizeof *rules->by_name);
  for (int move = 0; move < count; move++) {
    copy_name(L, list, move + 1, rules->names[move].text, sizeof(MoveName));
    *slot_for(rules, rules->names[move].text) = (Move)(move + 1);
  }
  rules->info.move_range = count;
}

/* The list has a cell and an index for each move and colour. */
static void read_places(lua_State *L, int list, LuaRules *rules) {
  GameInfo *info = &rules->info;
  int count = 2 * info->move_range;
  check_list(L, list, 2 * count, 2 * count);
  rules->places = allocate(L, (size_t)count, sizeof *rules->places);
  for (int i = 0; i < count; i++) {
    int cell = item_int(L, list, 2 * i + 1, MOVE_NOWHERE, info->columns * info->rows - 1);
    int index = item_int(L, list, 2 * i + 2, 0, LUA_RULES_MAX_MOVES - 1);
    rules->places[i] = (MovePlace){cell, index};
    int *places = cell == MOVE_NOWHERE ? &info->other_places : &info->cell_places;
    if (index >= *places) *places = index + 1;
  }
}

static void read_board(lua_State *L, int description, LuaRules *rules) {
  if (push_field(L, description, "board") == LUA_TNIL) return;
  int board = lua_gettop(L);
  luaL_checktype(L, board, LUA_TTABLE);
  GameInfo *info = &rules->info;
  info->rows = field_int(L, board, "rows", 1, GAME_MAX_CELLS);
  info->columns = field_int(L, board, "columns", 1, GAME_MAX_CELLS / info->rows);
  int most = info->rows == info->columns ? BOARD_ALL_SYMMETRIES : BOARD_RECTANGLE_SYMMETRIES;
  info->symmetries = (unsigned)field_int(L, board, "symmetries", 0, most);
  info->planar = info->inputs > 0 && info->inputs % (info->rows * info->columns) == 0;
  if (push_field(L, board, "places") != LUA_TNIL) read_places(L, lua_gettop(L), rules);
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
  rules->info.features = rules->features;
  rules->info.feature_count = count;
}

void lua_rules_read(lua_State *L, int description, LuaRules **rules) {
  int top = lua_gettop(L);
  size_t length = 0;
  push_field(L, description, "definition");
  const char *definition = luaL_checklstring(L, top + 1, &length);
  push_field(L, description, "name");
  const char *name = check_text(L, top + 2);
  size_t name_bytes = strlen(name) + 1;
  LuaRules *made = *rules = allocate(L, 1, sizeof *made + length + name_bytes);
  atomic_init(&made->users, 1);
  made->definition = memcpy(made + 1, definition, length);
  made->definition_length = length;
  made->info.name = memcpy(made->definition + length, name, name_bytes);
  made->key = checksum(definition, length);
  made->max_moves = field_int(L, description, "max_moves", 1, INT_MAX);
  made->evaluates = field_flag(L, description, "evaluates");
  made->info.memoryless = true;
  made->info.inputs = field_int(L, description, "inputs", 0, GAME_MAX_INPUTS);
  made->info.full_score = field_number(L, description, "full_score", 0, 1e15);
  read_moves(L, description, made);
  read_features(L, description, made);
  read_board(L, description, made);
  lua_settop(L, top);
}

LuaRules *lua_rules_share(LuaRules *rules) {
  atomic_fetch_add(&rules->users, 1);
  return rules;
}

void lua_rules_drop(LuaRules *rules) {
  if (!rules || atomic_fetch_sub(&rules->users, 1) > 1) return;
  free(rules->names);
  free(rules->by_name);
  free(rules->places);
  free(rules);
}

bool lua_rules_find(const LuaRules *rules, const char *name, Move *move) {
  Move found = *slot_for(rules, name);
  *move = (Move)(found - 1);
  return found != 0;
}

void lua_rules_push(lua_State *L, const LuaRules *rules) {
  static const char BUILT_KEY = 0;
  if (lua_rawgetp(L, LUA_REGISTRYINDEX, &BUILT_KEY) == LUA_TNIL) {
    lua_newtable(L);
    lua_copy(L, -1, -2);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &BUILT_KEY);
  }
  if (lua_rawgeti(L, -1, (lua_Integer)rules->key) == LUA_TNIL) {
    lua_pop(L, 1);
    lua_getglobal(L, "require");
    lua_pushliteral(L, "golua.games.script");
    lua_call(L, 1, 1);
    lua_getfield(L, -1, "rebuild");
    lua_pushlstring(L, rules->definition, rules->definition_length);
    lua_call(L, 1, 1);
    lua_remove(L, -2);
    lua_pushvalue(L, -1);
    lua_rawseti(L, -3, (lua_Integer)rules->key);
  }
  lua_replace(L, -2);
}
