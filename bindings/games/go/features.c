/* golua.Position in Go: the features that `champion` and `expert` see, by name. */
#include "games/go/features/features.h"

#include "bindings/base/control.h"
#include "bindings/base/objects.h"
#include "bindings/base/parts.h"
#include "bindings/games/go/position.h"

#define NAME_PAIR(feature, name) [feature] = (name), [(feature) + 1] = "their_" name

static const char *const FEATURE_NAMES[MOVE_FEATURES] = {
    [FEATURE_PLACE] = "place",
    NAME_PAIR(FEATURE_RECENT, "recent"),
    NAME_PAIR(FEATURE_LIBERTIES, "liberties"),
    NAME_PAIR(FEATURE_WEAKEST, "weakest"),
    NAME_PAIR(FEATURE_JOINS, "joins"),
    [FEATURE_RISK] = "risk",
    [FEATURE_CAPTURE] = "capture",
    [FEATURE_RESCUE] = "rescue",
    NAME_PAIR(FEATURE_ATARI, "atari"),
    [FEATURE_DISTANCE] = "distance",
    NAME_PAIR(FEATURE_GAIN, "gain"),
    NAME_PAIR(FEATURE_SAFETY, "safety"),
    NAME_PAIR(FEATURE_GROUP_SIZE, "group_size"),
    NAME_PAIR(FEATURE_NEARBY_GROUPS, "nearby_groups"),
    NAME_PAIR(FEATURE_EYE_SPACE, "eye_space"),
    NAME_PAIR(FEATURE_NEW_EYES, "new_eyes"),
};

static const char *const CODE_NAMES[POINT_CODES] = {
    "open",          "edge",          "territory",     "their_territory", "stone_1",
    "stone_2",       "stone_3",       "stone_4",       "alive",           "their_stone_1",
    "their_stone_2", "their_stone_3", "their_stone_4", "their_alive"};

static void push_by_move(lua_State *L, const Game *game, const GoFeatures *found) {
  lua_createtable(L, 0, found->count);
  for (int n = 0; n < found->count; n++) {
    push_move(L, game, found->candidates[n].point);
    lua_createtable(L, 0, MOVE_FEATURES);
    for (int i = 0; i < MOVE_FEATURES; i++)
      set_number(L, FEATURE_NAMES[i], found->values[i][found->candidates[n].slot]);
    lua_rawset(L, -3);
  }
  mark_as_object(L);
}

static void push_by_point(lua_State *L, const GoPosition *position, const GoFeatures *found) {
  const uint8_t *codes = found->codes + (ptrdiff_t)FEATURES_REACH * (found->stride + 1);
  int size = position->board.size;
  lua_createtable(L, 0, position->board.points);
  for (int point = 0; point < position->board.points; point++) {
    push_move(L, &position->game, (Move)point);
    lua_pushstring(L, CODE_NAMES[codes[point / size * found->stride + point % size]]);
    lua_rawset(L, -3);
  }
}

static int move_features(lua_State *L) {
  refuse_arguments(L);
  const GoPosition *position = check_go(L, 1);
  const GoStatus *status = &position->status;
  control_charge(L, 100 * position->board.points);
  GoFeatures found;
  go_extract_features(&(GoView){&position->board, status->to_play, status->last,
                                (int)go_komi_by_area(position), SENSE_ALL, false},
                      &found);
  push_by_move(L, &position->game, &found);
  push_by_point(L, position, &found);
  lua_createtable(L, 0, 2);
  set_number(L, "phase", found.phase);
  set_number(L, "lead", found.lead);
  return 3;
}

void bind_go_features(lua_State *L) {
  static const luaL_Reg methods[] = {{"move_features", move_features}, {NULL, NULL}};
  add_methods(L, POSITION_TYPE, methods);
}
