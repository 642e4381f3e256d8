/* What C knows of a game that is written in Lua: its moves' names, its GameInfo, and the definition
 * from which any state can rebuild its code. It never changes, so positions on all threads share
 * one. */
#pragma once

#include <stdatomic.h>

#include "bindings/base/check.h"

enum { LUA_RULES_MAX_MOVES = 65535, LUA_RULES_NAME_BYTES = 32 };

typedef struct {
  atomic_int users;
  GameInfo info;
  int max_moves;
  bool evaluates; /* it has its own `evaluate` */
  Feature features[GAME_MAX_FEATURES];
  char feature_names[GAME_MAX_FEATURES][LUA_RULES_NAME_BYTES];
  uint64_t key; /* the definition's checksum */
  size_t definition_length;
  char *definition;   /* followed by the game's name */
  MoveName *names;    /* by move */
  uint32_t name_mask; /* `by_name` has one slot more than this */
  Move *by_name;      /* a hash table, in which 0 is a free slot and any other is a move plus 1 */
  MovePlace *places;  /* by move and then Colour; NULL if the game does not say */
} LuaRules;

/* Reads a golua.RulesDescription. `*rules` is set as soon as it is allocated, for its owner to
 * drop.
 */
void lua_rules_read(lua_State *L, int description, LuaRules **rules);

LuaRules *lua_rules_share(LuaRules *rules);

/* Takes NULL too. */
void lua_rules_drop(LuaRules *rules);

/* Letter case does not count. */
bool lua_rules_find(const LuaRules *rules, const char *name, Move *move);

/* Pushes the golua.ScriptedRules, as this state has them. May raise. */
void lua_rules_push(lua_State *L, const LuaRules *rules);
